package io.sextant.bench.scaling;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** A way in which real data departs from uniform, for symbols and for numbers. */
enum Skew {
  PLAIN,
  /** Symbols share a long start and end. Numbers share a large offset. */
  AFFIXES,
  /** Half the rows are copies of a few objects. */
  DUPLICATES,
  /** Four tight groups lie far apart. */
  CLUSTERS,
  /** One object is huge. */
  OUTLIER,
  /** Symbols follow Zipf's law, and numbers and lengths have long tails. */
  TAILS;

  private static final int GROUPS = 4;

  /** Returns a length about {@code usual}, for objects whose lengths may differ. */
  int length(int usual, int family, Random random) {
    return switch (this) {
      case OUTLIER -> family == 0 ? 50 * usual : usual;
      case TAILS -> (int) (usual / 2.0 / Math.pow(random.nextDouble(0.002, 1), 0.5));
      default -> usual;
    };
  }

  int[] symbols(int length, int alphabet, int family, Random random) {
    IntStream own = random.ints(length, 0, alphabet);
    IntStream all =
        switch (this) {
          case AFFIXES ->
              IntStream.concat(
                  IntStream.concat(new Random(0).ints(2L * length, 0, alphabet), own),
                  new Random(1).ints(length, 0, alphabet));
          case CLUSTERS -> {
            // What varies is spread among what the group shares.
            Random group = new Random(family % GROUPS);
            yield own.flatMap(symbol -> IntStream.of(group.nextInt(alphabet), symbol));
          }
          case TAILS -> random.doubles(length).mapToInt(u -> (int) Math.pow(alphabet + 1, u) - 1);
          default -> own;
        };
    return all.toArray();
  }

  /** Returns positive numbers, which differ within a group by about 1. */
  double[] numbers(int length, int family, Random random) {
    double[] numbers = random.doubles(length).toArray();
    Random group = new Random(family % GROUPS * 0x9E3779B9L);
    Arrays.setAll(
        numbers,
        i ->
            switch (this) {
              case AFFIXES -> numbers[i] + 1e6;
              case CLUSTERS -> numbers[i] + 1e6 * group.nextDouble();
              case OUTLIER -> family == 0 && i == 0 ? 1e9 : numbers[i];
              case TAILS -> Math.pow(1 - numbers[i], -1.5);
              default -> numbers[i];
            });
    return numbers;
  }
}
