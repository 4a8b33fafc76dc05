package io.sextant.internal.filter.sum;

import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.Summand;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import io.sextant.metric.Part;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One field's features in a word for each row: a bit for each group of features, and the row's size
 * in the top byte. The bits in common with a query limit the features in common, which gives the
 * bound that the field's own overlap filter would use.
 */
final class FieldSketch<T, P> {
  private static final int BITS = 56;
  private static final int SAMPLED_ROWS = 4096;

  /** The top byte of a row that lacks the field, and of one whose size is not kept. */
  private static final int MISSING = 0;

  private static final int UNKNOWN = 1;
  private static final int FIRST_SIZE = 2;
  private static final int MOST_TABLES = 256;

  private static final ValueLayout.OfLong WORD =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(Column.ORDER);

  private final Part<T, P> part;
  private final Features<P> features;
  private final Column words;
  private final byte[] bitOf;

  /** The sizes that the top byte can name, in rising order. */
  private final int[] sizes;

  /** Returns the sketches of those fields of a sum that have features. */
  static <T> List<FieldSketch<T, ?>> allOf(Store<T> sum, Workers workers) {
    List<FieldSketch<T, ?>> all = new ArrayList<>();
    sum.summands().forEach(field -> of(field, workers).ifPresent(all::add));
    return all;
  }

  private static <T, P> Optional<FieldSketch<T, P>> of(Summand<T, P> field, Workers workers) {
    Store<P> values = field.values().apply(workers);
    return values
        .features()
        .map(own -> new FieldSketch<>(field.part(), own, field.missing(), values.size(), workers));
  }

  private FieldSketch(
      Part<T, P> part, Features<P> features, BitSet missing, int rows, Workers workers) {
    this.part = part;
    this.features = features;
    int stride = Math.max(1, rows / SAMPLED_ROWS);
    int[] sample = IntStream.range(0, rows / stride).map(i -> i * stride).toArray();
    bitOf = group(sample);
    sizes =
        Arrays.stream(sample)
            .map(features::size)
            .distinct()
            .limit(256 - FIRST_SIZE)
            .sorted()
            .toArray();
    words = Column.allocate((long) rows * Long.BYTES);
    workers.splitWith(
        rows,
        () -> {
          Features.Reader<P> reader = features.newReader();
          return (from, to) -> {
            for (int row = from; row < to; row++) {
              words.setLong(
                  (long) row * Long.BYTES, missing.get(row) ? MISSING : word(reader, row));
            }
          };
        });
  }

  /** Gives each feature, from the commonest on, the bit that is set least often so far. */
  private byte[] group(int[] sample) {
    int[] counts = new int[features.count()];
    Features.Reader<P> reader = features.newReader();
    for (int row : sample) {
      for (int i = reader.readRow(row) - 1; i >= 0; i--) {
        counts[reader.features()[i]]++;
      }
    }
    long[] ranked = new long[counts.length];
    Arrays.setAll(ranked, feature -> (long) -counts[feature] << Integer.SIZE | feature);
    Arrays.sort(ranked);
    byte[] bits = new byte[counts.length];
    long[] loads = new long[BITS];
    for (long entry : ranked) {
      int feature = (int) entry;
      int least = 0;
      for (int bit = 1; bit < BITS; bit++) {
        least = loads[bit] < loads[least] ? bit : least;
      }
      bits[feature] = (byte) least;
      loads[least] += counts[feature] + 1;
    }
    return bits;
  }

  private long word(Features.Reader<P> reader, int row) {
    int size = reader.readRow(row);
    int place = Arrays.binarySearch(sizes, features.size(row));
    long word = (long) (place < 0 ? UNKNOWN : FIRST_SIZE + place) << BITS;
    for (int i = 0; i < size; i++) {
      word |= 1L << bitOf[reader.features()[i]];
    }
    return word;
  }

  long bytes() {
    return words.bytes() + bitOf.length;
  }

  /** The bounds for one query after another, on one thread. */
  final class Query {
    private final Features.Reader<P> reader = features.newReader();
    private final Map<Long, double[]> tables = new HashMap<>();
    private boolean lacks;
    private long bits;

    /** The weighted bound, by a row's top byte and then by its bits in common. */
    private double[] table = {};

    void start(T query) {
      lacks = part.isMissingFrom(query);
      if (lacks) {
        return;
      }
      int size = reader.readQuery(part.getter().apply(query));
      int seen = 0;
      bits = 0;
      for (int i = 0; i < size; i++) {
        int feature = reader.features()[i];
        if (feature != Features.Reader.UNSEEN) {
          bits |= 1L << bitOf[feature];
          seen++;
        }
      }
      // Where features of the query fall on one bit, a row may share them all.
      int hidden = seen - Long.bitCount(bits);
      if (tables.size() == MOST_TABLES) {
        tables.clear();
      }
      table =
          tables.computeIfAbsent((long) size << Integer.SIZE | hidden, _ -> table(size, hidden));
    }

    private double[] table(int size, int hidden) {
      double[] bounds = new double[(FIRST_SIZE + sizes.length) * Long.SIZE];
      bounds[MISSING] = part.weight() * part.ifMissing();
      for (int place = 0; place < sizes.length; place++) {
        for (int common = 0; common <= Math.min(BITS, size); common++) {
          int shared = Math.min(common == 0 ? 0 : common + hidden, Math.min(size, sizes[place]));
          bounds[(FIRST_SIZE + place) * Long.SIZE + common] =
              part.weight() * features.bound(size, sizes[place], shared);
        }
      }
      return bounds;
    }

    /** Returns what the field adds for every row, because the query lacks it, or else 0. */
    double given() {
      return lacks ? part.weight() * part.ifMissing() : 0;
    }

    /**
     * Adds the weighted bounds of a run of rows to {@code sums}, but for what is {@link #given}.
     */
    void addTo(double[] sums, int firstRow, int count) {
      if (lacks) {
        return;
      }
      MemorySegment run = words.slice((long) firstRow * Long.BYTES, (long) count * Long.BYTES);
      double[] bounds = table;
      long own = bits;
      for (int i = 0; i < count; i++) {
        long word = run.getAtIndex(WORD, i);
        sums[i] += bounds[(int) (word >>> BITS) * Long.SIZE + Long.bitCount(word & own)];
      }
    }
  }
}
