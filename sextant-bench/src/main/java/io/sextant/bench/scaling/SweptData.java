package io.sextant.bench.scaling;

import io.sextant.bench.data.Synthetic;
import io.sextant.io.ColumnBatch;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The kinds of object that metrics take, generated with any {@link Skew}. Rows come in families of
 * near copies, so every query has a near answer, and a small radius has output linear in the rows.
 */
enum SweptData {
  TEXTS(14),
  TEXTS_OF_ONE_LENGTH(14),
  /** A family's members are equal. */
  LABELS(14),
  WORDS(8),
  BITS(24),
  TREES(10),
  VECTORS(6),
  PLACES(2),
  SERIES(16),
  TIMES(1),
  /** The distances between points on a line. */
  MATRIX(1);

  static final String COLUMN = "value";
  private static final int FAMILY = 4;
  private static final int COMMON_OBJECTS = 200;
  private static final String AMINO_ACIDS = "ACDEFGHIKLMNPQRSTVWY";
  private static final int WIDTH = 512;

  private final int usualLength;

  SweptData(int usualLength) {
    this.usualLength = usualLength;
  }

  /** Returns the rows in random order. A stretch multiplies the objects' usual length. */
  ColumnBatch generate(Skew skew, int rows, double stretch) {
    Random random = new Random(1);
    int usual =
        this == PLACES || this == TIMES ? usualLength : (int) Math.ceil(usualLength * stretch);
    List<Object> objects = new ArrayList<>();
    for (int family = 0; objects.size() < rows; family++) {
      if (skew == Skew.DUPLICATES && family >= COMMON_OBJECTS && family % 2 == 0) {
        random.ints(FAMILY, 0, COMMON_OBJECTS).forEach(i -> objects.add(objects.get(FAMILY * i)));
      } else {
        Supplier<Object> members = family(skew, usual, family, random);
        // An outlier is alone.
        for (int i = skew == Skew.OUTLIER && family == 0 ? 1 : FAMILY; i > 0; i--) {
          objects.add(members.get());
        }
      }
    }
    List<Object> cells = Synthetic.shuffled(objects.subList(0, rows), 1);
    ColumnBatch batch = new ColumnBatch(rows);
    return switch (this) {
      case PLACES -> batch.values(COLUMN, double[].class, inDegrees(cells)::get);
      case TIMES -> batch.text(COLUMN, row -> time(((double[]) cells.get(row))[0]));
      case MATRIX -> batch.values(COLUMN, double[].class, distances(cells)::get);
      default -> batch.values(COLUMN, cells.getFirst().getClass(), cells::get);
    };
  }

  /** The first member is the original, and each other differs from it a little. */
  private Supplier<Object> family(Skew skew, int usual, int family, Random random) {
    int length =
        switch (this) {
          case TEXTS, WORDS, TREES -> skew.length(usual, family, random);
          case BITS -> Math.min(WIDTH, skew.length(usual, family, random));
          case SERIES -> skew.length(usual / 2, family, random) * 2;
          default -> usual;
        };
    if (compareTo(VECTORS) >= 0) {
      double[] original = skew.numbers(length, family, random);
      if (this == SERIES) {
        // Like a route or a price, each point lies near the one before it.
        for (int at = 2; at < length; at++) {
          original[at] = original[at - 2] + (random.nextDouble() - 0.5) / 10;
        }
      }
      return () -> Arrays.stream(original).map(x -> x + random.nextDouble(1e-3)).toArray();
    }
    int alphabet = this == WORDS ? 50_000 : this == BITS ? WIDTH : AMINO_ACIDS.length();
    int[] original = skew.symbols(length, alphabet, family, random);
    int[] made = {0};
    return () -> {
      int[] symbols = original.clone();
      if (made[0]++ > 0 && this != LABELS) {
        symbols[random.nextInt(symbols.length)] = random.nextInt(alphabet);
      }
      return spell(symbols);
    };
  }

  private Object spell(int[] symbols) {
    IntStream all = Arrays.stream(symbols);
    return switch (this) {
      case WORDS ->
          all.mapToObj(word -> Integer.toString(word, 36)).collect(Collectors.joining(" "));
      case BITS ->
          Arrays.copyOf(all.collect(BitSet::new, BitSet::set, BitSet::or).toByteArray(), WIDTH / 8);
      case TREES -> tree(symbols, 0, symbols.length);
      default -> new String(all.map(AMINO_ACIDS::charAt).toArray(), 0, symbols.length);
    };
  }

  private static String tree(int[] labels, int from, int to) {
    if (from == to) {
      return "";
    }
    int middle = (from + 1 + to) / 2;
    return "{" + labels[from] + tree(labels, from + 1, middle) + tree(labels, middle, to) + "}";
  }

  /** A unit is 100 seconds, so that an outlier's year still has four digits. */
  private static String time(double units) {
    return Instant.EPOCH.plus((long) (units * 1e8), ChronoUnit.MICROS).toString();
  }

  private static List<double[]> inDegrees(List<Object> points) {
    double most =
        points.stream().flatMapToDouble(p -> Arrays.stream((double[]) p)).max().orElseThrow();
    return points.stream()
        .map(p -> Arrays.stream((double[]) p).map(x -> 80 * x / most).toArray())
        .toList();
  }

  private static List<double[]> distances(List<Object> points) {
    double[] line = points.stream().mapToDouble(point -> ((double[]) point)[0]).toArray();
    return Arrays.stream(line)
        .mapToObj(x -> Arrays.stream(line).map(y -> Math.abs(x - y)).toArray())
        .toList();
  }
}
