package io.sextant.spark.internal.group;

import io.sextant.spark.internal.group.MessageBuffer.Message;
import io.sextant.spark.internal.measure.PortableMetric;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The rows of one range in their order, each with its object and its component's totals. */
final class RangeMembers {
  /** The objects and cluster numbers of some representatives. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Answer(ObjectBatch rows, long[] clusters) implements Serializable {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Representative(long cluster, byte[] object) {}

  private final int range;
  private final long[] numbers;
  private final byte[][] objects;
  private final long[] leasts;
  private final long[] sizes;

  /** By place, the cluster that a row represents, or -1. */
  private final long[] clusters;

  /** Lists the rows of {@code batches}. Each range numbers its clusters from its own first one. */
  RangeMembers(Iterator<ObjectBatch> batches, LocalComponents components, long[] firstClusters) {
    range = components.task();
    List<ObjectBatch> all = new ArrayList<>();
    batches.forEachRemaining(all::add);
    numbers = all.stream().flatMapToLong(some -> Arrays.stream(some.numbers())).sorted().toArray();
    objects = new byte[numbers.length][];
    for (ObjectBatch batch : all) {
      for (int i = 0; i < batch.numbers().length; i++) {
        objects[place(batch.numbers()[i])] = batch.objects()[i];
      }
    }
    leasts = numbers.clone();
    sizes = new long[numbers.length];
    Arrays.fill(sizes, 1);
    components.eachOwnRow((row, least, size) -> {
      int place = place(row);
      leasts[place] = least;
      sizes[place] = size;
    });
    clusters = new long[numbers.length];
    long next = firstClusters[range];
    for (int place = 0; place < numbers.length; place++) {
      clusters[place] = represents(place) ? next++ : -1;
    }
  }

  long representatives() {
    return IntStream.range(0, numbers.length).filter(this::represents).count();
  }

  /** Asks once for each representative that lies before this range. */
  MessageBuffer requests(RowRanges ranges) {
    MessageBuffer buffer = new MessageBuffer(range);
    Arrays.stream(leasts)
        .filter(least -> least < numbers[0])
        .distinct()
        .forEach(least -> buffer.to(ranges.of(least)).add(least));
    return buffer;
  }

  Answer answer(Message request) {
    int[] places = Arrays.stream(request.numbers()).mapToInt(this::place).toArray();
    byte[][] requested = Arrays.stream(places).mapToObj(at -> objects[at]).toArray(byte[][]::new);
    return new Answer(
        new ObjectBatch(request.numbers(), requested),
        Arrays.stream(places).mapToLong(at -> clusters[at]).toArray());
  }

  /** Returns the rows in their order, given the answers to its {@link #requests}. */
  <T> Iterator<Member> members(Iterator<Answer> answers, PortableMetric<T> measure) {
    Map<Long, Representative> earlier = new HashMap<>();
    while (answers.hasNext()) {
      Answer answer = answers.next();
      for (int i = 0; i < answer.clusters().length; i++) {
        earlier.put(
            answer.rows().numbers()[i],
            new Representative(answer.clusters()[i], answer.rows().objects()[i]));
      }
    }
    return IntStream.range(0, numbers.length)
        .mapToObj(place -> member(place, earlier, measure))
        .iterator();
  }

  private <T> Member member(
      int place, Map<Long, Representative> earlier, PortableMetric<T> measure) {
    long least = leasts[place];
    if (represents(place)) {
      return new Member(least, clusters[place], least, 0, sizes[place]);
    }
    Representative first =
        least < numbers[0]
            ? Objects.requireNonNull(earlier.get(least))
            : new Representative(clusters[place(least)], objects[place(least)]);
    double distance =
        measure.metric().distance(measure.decode(first.object()), measure.decode(objects[place]));
    return new Member(numbers[place], first.cluster(), least, distance, sizes[place]);
  }

  private boolean represents(int place) {
    return leasts[place] == numbers[place];
  }

  private int place(long row) {
    int place = Arrays.binarySearch(numbers, row);
    if (place < 0) {
      throw new IllegalStateException("row " + row + " has an edge but is not among the items");
    }
    return place;
  }
}
