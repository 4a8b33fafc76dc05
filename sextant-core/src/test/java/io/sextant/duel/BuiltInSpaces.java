package io.sextant.duel;

import static io.sextant.Plan.FIELDS;
import static io.sextant.Plan.KEYS;
import static io.sextant.Plan.OVERLAP;
import static io.sextant.Plan.PIVOTS;
import static io.sextant.duel.VectorShapes.beyondFloats;
import static io.sextant.duel.VectorShapes.ordinary;

import io.sextant.Plan;
import io.sextant.metric.DistanceRow;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.metric.SubstitutionMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The built-in metrics on sequences of one length, and those that only pivots can filter. */
final class BuiltInSpaces {
  /** The entries of mPAM for A, C, G and T. */
  private static final double[][] MPAM = {{0, 3, 2, 2}, {3, 0, 3, 3}, {2, 3, 0, 2}, {2, 3, 2, 0}};

  /** Points on a line, so that every triangle is flat and only rounding decides. */
  private static final double[][] FRACTIONS = {
    {0, 0.1, 0.8, 0.3}, {0.1, 0, 0.7, 0.2}, {0.8, 0.7, 0, 0.5}, {0.3, 0.2, 0.5, 0}
  };

  private static final double[][] NO_METRIC = {
    {0, 1, 9, 2}, {1, 0, 1, 3}, {9, 1, 0, 1}, {5, 3, 1, 0.5}
  };

  /** One change is free in one direction, one is tiny and one is forbidding. */
  private static final double[][] UNEVEN = {
    {0, 0, 2, 1e100}, {3, 0, 1.5, 1}, {2, 0.75, 0, 1e-300}, {4, 2.5, 3, 0}
  };

  private static final SubstitutionMatrix SHIPPED = SubstitutionMatrix.mpam();
  private static final double[][] AMINO_ACIDS =
      IntStream.range(0, SHIPPED.letters().length())
          .mapToObj(from ->
              IntStream.range(0, SHIPPED.letters().length())
                  .mapToDouble(to -> SHIPPED.cost(from, to))
                  .toArray())
          .toArray(double[][]::new);

  private BuiltInSpaces() {}

  static List<Space<?>> all() {
    List<Space<?>> spaces = new ArrayList<>();
    List<Shape<String>> anyTexts = new ArrayList<>(TextShapes.ofOneLength());
    anyTexts.addAll(TextShapes.ofOneLengthInAnyScript());
    Set<Plan> filters = Set.of(PIVOTS, OVERLAP, KEYS);
    spaces.add(new Space<>("hamming", Metrics.hamming(), Naive::hamming, filters, anyTexts));
    spaces.add(substitution("substitution", SubstitutionMatrix.mpam(), MPAM, filters));
    spaces.add(substitution("fractional costs", matrix(FRACTIONS), FRACTIONS, filters));
    spaces.add(
        substitution(
            "costs that are no metric", matrix(NO_METRIC), NO_METRIC, Set.of(OVERLAP, KEYS)));
    spaces.add(substitution("uneven costs", matrix(UNEVEN), UNEVEN, Set.of(OVERLAP, KEYS)));
    spaces.add(
        new Space<>(
            "substitution of amino acids",
            Metrics.substitution(SubstitutionMatrix.mpam()),
            (a, b) -> Naive.substitution(a, b, SHIPPED.letters(), AMINO_ACIDS),
            filters,
            TextShapes.ofOneLengthOver(SHIPPED.letters())));
    spaces.addAll(SeriesSpaces.all());
    spaces.addAll(BitSpaces.all());
    spaces.addAll(ScalarSpaces.all());
    spaces.addAll(SetSpaces.all());
    spaces.addAll(SparseSpaces.all());
    spaces.add(sumOfNorms());
    spaces.add(sumOfTexts());
    spaces.add(sumOfFields());
    spaces.add(sumWithGaps());
    spaces.add(precomputed());
    return spaces;
  }

  /** A matrix that is asymmetric, breaks triangles and has many ties. */
  private static Space<DistanceRow> precomputed() {
    return new Space<>(
        "precomputed",
        Metrics.precomputed(),
        (a, b) -> a.distances()[b.position()],
        Set.of(),
        List.of(
            new Shape<>("a few rows", random -> randomMatrix(random, random.nextInt(1, 40))),
            new Shape<>(Shape.LARGE, random -> randomMatrix(random, 4000))));
  }

  private static Shape.Sample<DistanceRow> randomMatrix(Random random, int size) {
    // Rows share their arrays, or the large matrix would take 128 MB.
    double[][] pool = new double[53][];
    Arrays.setAll(pool, _ -> random.ints(size, 0, 200).mapToDouble(i -> i * i / 7.0).toArray());
    double[][] matrix = new double[size][];
    Arrays.setAll(matrix, _ -> pool[random.nextInt(pool.length)]);
    List<DistanceRow> items = DistanceRow.ofMatrix(matrix);
    List<DistanceRow> queries = new ArrayList<>();
    for (int q = 0; q < Shape.QUERIES; q++) {
      queries.add(q % 2 == 0 ? DistanceRow.outside(pool[q]) : Shape.pick(random, items));
    }
    return new Shape.Sample<>(items, queries);
  }

  /** Packed parts, a part that stops early, and a user's function. */
  private static Space<double[]> sumOfNorms() {
    Function<double[], double[]> head = v -> Arrays.copyOf(v, 3);
    Function<double[], double[]> whole = v -> Arrays.copyOf(v, 9);
    Metric<Double> gap = (a, b) -> Math.abs(a - b);
    return new Space<>(
        "weighted sum of vectors",
        Metrics.sum(
            List.of(
                new Part<>(1.0 / 3, head, Metrics.euclidean()),
                new Part<>(0.1, whole, Metrics.manhattan()),
                new Part<>(7, head, Metrics.erp()),
                new Part<double[], Double>(0.7, v -> v[0], gap))),
        (a, b) ->
            1.0 / 3 * Naive.euclidean(head.apply(a), head.apply(b))
                + 0.1 * Naive.manhattanInEights(whole.apply(a), whole.apply(b))
                + 7 * Naive.erp(head.apply(a), head.apply(b), 0)
                + 0.7 * Math.abs(a[0] - b[0]),
        Set.of(PIVOTS, FIELDS),
        Spaces.flatten(Stream.of(ordinary(), beyondFloats()), v -> v));
  }

  /** Whole numbers, from parts that measure many rows at once. */
  private static Space<String> sumOfTexts() {
    Function<String, String> start = text -> text.substring(0, Math.min(10, text.length()));
    return new Space<>(
        "weighted sum of texts",
        Metrics.sum(
            List.of(
                new Part<String, String>(3, text -> text, Metrics.hamming()),
                new Part<>(2, start, Metrics.levenshtein()))),
        (a, b) -> 3 * Naive.hamming(a, b) + 2 * Naive.levenshtein(start.apply(a), start.apply(b)),
        Set.of(PIVOTS, FIELDS),
        TextShapes.ofOneLength());
  }

  /** Fields that are searched as one text, a field of few values, and two that are no metrics. */
  private static Space<String> sumOfFields() {
    Function<String, String> head = text -> text.substring(0, text.length() / 2);
    Function<String, String> tail = text -> text.substring(text.length() / 2);
    Function<String, String> start = text -> text.substring(0, Math.min(2, text.length()));
    return new Space<>(
        "weighted sum of fields",
        Metrics.sum(
            List.of(
                new Part<>(0.1, head, Metrics.levenshtein()),
                new Part<>(0.3, start, Metrics.normalizedLevenshtein()),
                new Part<>(0.1, tail, Metrics.levenshtein()),
                new Part<>(0.7, tail, Metrics.jaroWinkler()))),
        (a, b) ->
            0.1 * Naive.levenshtein(head.apply(a), head.apply(b))
                + 0.3 * NaiveEdits.normalizedLevenshtein(start.apply(a), start.apply(b))
                + 0.1 * Naive.levenshtein(tail.apply(a), tail.apply(b))
                + 0.7 * NaiveEdits.jaroWinkler(tail.apply(a), tail.apply(b)),
        Set.of(FIELDS),
        TextShapes.ofOneLength());
  }

  /**
   * Fields that many objects lack, whose set distances lie below, among and above the real ones.
   */
  private static Space<String> sumWithGaps() {
    Function<String, String> head = text -> unless(text, 3, text.substring(0, text.length() / 2));
    Function<String, String> tail = text -> unless(text, 4, text.substring(text.length() / 2));
    Function<String, String> whole = text -> unless(text, 5, text);
    Function<String, String> start = text -> text.substring(0, Math.min(2, text.length()));
    return new Space<>(
        "weighted sum with missing fields",
        Metrics.sum(
            List.of(
                new Part<>(0.1, head, Metrics.levenshtein()).ifMissing(1.5),
                new Part<>(0.3, start, Metrics.normalizedLevenshtein()),
                new Part<>(0.1, whole, Metrics.hamming()).ifMissing(0),
                new Part<>(0.7, tail, Metrics.jaroWinkler()).ifMissing(0.2))),
        (a, b) ->
            0.1 * orElse(Naive::levenshtein, head.apply(a), head.apply(b), 1.5)
                + 0.3 * NaiveEdits.normalizedLevenshtein(start.apply(a), start.apply(b))
                + 0.1 * orElse(Naive::hamming, whole.apply(a), whole.apply(b), 0)
                + 0.7 * orElse(NaiveEdits::jaroWinkler, tail.apply(a), tail.apply(b), 0.2),
        Set.of(FIELDS),
        TextShapes.ofOneLength());
  }

  private static String unless(String text, int oneIn, String field) {
    return text.hashCode() % oneIn == 0 ? "" : field;
  }

  private static double orElse(
      ToDoubleBiFunction<String, String> distance, String a, String b, double ifMissing) {
    return a.isEmpty() || b.isEmpty() ? ifMissing : distance.applyAsDouble(a, b);
  }

  private static SubstitutionMatrix matrix(double[][] costs) {
    return SubstitutionMatrix.of("ACGT", costs);
  }

  private static Space<String> substitution(
      String name, SubstitutionMatrix matrix, double[][] costs, Set<Plan> filters) {
    return new Space<>(
        name,
        Metrics.substitution(matrix),
        (a, b) -> Naive.substitution(a, b, "ACGT", costs),
        filters,
        TextShapes.ofOneLength());
  }
}
