package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.Metrics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** A fixed history of changes, one commit for each round, whose every state can be checked. */
final class Rounds {
  private static final int ADDED = 60;

  private Rounds() {}

  static IndexBuilder<String> builder() {
    return Index.builder(Metrics.levenshtein()).segmentMemory(40_000);
  }

  private static String word(long id) {
    return Long.toString(id * 7919 % 10_007, 7);
  }

  private static boolean isRemoved(long id, int rounds) {
    return id % 3 == 0 ? id / ADDED < rounds - 1 : id / ADDED < rounds - 4;
  }

  private static LongStream ids(int rounds) {
    return LongStream.range(0, (long) rounds * ADDED).filter(id -> !isRemoved(id, rounds));
  }

  static int done(Index<String> index) {
    return Integer.parseInt(index.notes().getOrDefault("rounds", "0"));
  }

  /** Makes the next round's changes, and does not commit. */
  static void advance(Index<String> index) {
    int round = done(index);
    index.addEntries(
        LongStream.range((long) round * ADDED, (round + 1L) * ADDED)
            .mapToObj(id -> new Entry<>(word(id), "key" + id, List.of("cell" + id)))
            .iterator());
    index.removeAll(ids(round).filter(id -> isRemoved(id, round + 1)).toArray());
    if (round % 4 == 2) {
      index.compact();
    }
    index.setNotes(Map.of("rounds", Integer.toString(round + 1)));
  }

  /** Checks that a folder holds exactly the state after some round, and returns how many. */
  static int check(Path folder) throws IOException {
    if (!Index.isSaved(folder)) {
      return 0;
    }
    try (Index<String> index = builder().open(folder)) {
      index.verify();
      int rounds = done(index);
      List<Hit<String>> expected =
          ids(rounds)
              .mapToObj(
                  id -> new Hit<>(id, word(id), Metrics.levenshtein().distance("1234", word(id))))
              .sorted(Comparator.comparingDouble(Hit::distance))
              .toList();
      assertThat(index.within("1234", 9)).isEqualTo(expected);
      assertThat(ids(rounds).map(id -> index.idOf("key" + id).orElseThrow()).toArray())
          .isEqualTo(ids(rounds).toArray());
      assertThat(index.info().nextId()).isEqualTo((long) rounds * ADDED);
      return rounds;
    }
  }

  static Index<String> write(IndexBuilder<String> builder, Path folder) throws IOException {
    return Index.isSaved(folder) ? builder.openForWriting(folder) : builder.create(folder);
  }

  /** The child that is killed. It prints the number of each round once that is committed. */
  public static void main(String[] arguments) throws IOException {
    try (Index<String> index = write(builder(), Path.of(arguments[0]))) {
      for (int left = 10_000; left > 0; left--) {
        advance(index);
        index.commit();
        System.out.println(done(index));
      }
    }
  }
}
