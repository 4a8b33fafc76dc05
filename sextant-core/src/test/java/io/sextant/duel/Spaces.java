package io.sextant.duel;

import static io.sextant.Plan.KEYS;
import static io.sextant.Plan.OVERLAP;
import static io.sextant.Plan.PIVOTS;
import static io.sextant.Plan.PROJECTION;
import static io.sextant.duel.VectorShapes.beyondFloats;
import static io.sextant.duel.VectorShapes.everyWidth;
import static io.sextant.duel.VectorShapes.ordinary;
import static io.sextant.duel.VectorShapes.straining;

import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/** The metrics under test. A new metric needs one entry in {@link #all}. */
public final class Spaces {
  public static final Space<String> LEVENSHTEIN =
      new Space<>(
          "levenshtein",
          Metrics.levenshtein(),
          Naive::levenshtein,
          Set.of(PIVOTS, OVERLAP, KEYS),
          TextShapes.all());

  public static final Space<double[]> EUCLIDEAN =
      euclidean(
          VectorType.DOUBLES,
          v -> v,
          v -> v,
          Stream.of(ordinary(), everyWidth(), straining(), beyondFloats()));

  public static final Space<float[]> EUCLIDEAN_FLOATS =
      euclidean(
          VectorType.FLOATS,
          Spaces::toFloats,
          v -> widen(v.length, i -> v[i]),
          Stream.of(ordinary(), straining()));

  private Spaces() {}

  /** Returns every built-in metric, and users' functions of several temperaments. */
  public static List<Space<?>> all() {
    return Stream.of(
            BuiltInSpaces.all(), VectorSpaces.all(), EditSpaces.all(), ReadSpaces.all(), others())
        .flatMap(List::stream)
        .toList();
  }

  /** Returns the spaces of a built-in metric, one for each type that it measures. */
  public static List<Space<?>> of(String metric) {
    return all().stream().filter(space -> space.name().matches(metric + "( on .*)?")).toList();
  }

  /** Returns all spaces in a full run, and otherwise a few that have every filter among them. */
  public static List<Space<?>> forThisRun() {
    String few =
        "levenshtein|tanimoto|dtw on doubles|(euclidean|cosine) on floats|weighted sum of texts"
            + "|lambda in double|Hilbert lambda, Euclidean|lambda with a lower bound";
    return all().stream().filter(space -> TestScale.FULL || space.name().matches(few)).toList();
  }

  private static List<Space<?>> others() {
    return List.of(
        LEVENSHTEIN,
        EUCLIDEAN,
        EUCLIDEAN_FLOATS,
        euclidean(
            VectorType.UNSIGNED_BYTES,
            v -> toBytes(v, 0),
            v -> widen(v.length, i -> Byte.toUnsignedInt(v[i])),
            Stream.of(ordinary(), everyWidth())),
        euclidean(
            VectorType.SIGNED_BYTES,
            v -> toBytes(v, -128),
            v -> widen(v.length, i -> v[i]),
            Stream.of(ordinary())),
        lambda(
            "lambda in double",
            Naive::manhattan,
            flatten(Stream.of(ordinary(), straining(), beyondFloats()), v -> cut(v, 4))),
        lambda(
            "lambda in float",
            Metric.of(Naive::euclideanInFloat).declaring(Fact.THREAD_SAFE),
            flatten(Stream.of(ordinary()), v -> toFloats(cut(v, 40)))),
        HilbertSpaces.EUCLIDEAN,
        HilbertSpaces.EUCLIDEAN_IN_FLOAT,
        HilbertSpaces.JENSEN_SHANNON_IN_FLOAT,
        HilbertSpaces.PLAIN_JENSEN_SHANNON_IN_FLOAT,
        lambda(
            "lambda with whole numbers",
            Metric.<Long>of((a, b) -> Long.bitCount(a ^ b)).declaring(Fact.WHOLE_NUMBERS),
            flatten(Stream.of(ordinary()), Spaces::toBits)),
        lambda(
            "lambda with whole numbers beyond a byte",
            Metric.<Long>of((a, b) -> Math.abs(a - b)).declaring(Fact.WHOLE_NUMBERS),
            flatten(Stream.of(ordinary()), v -> Math.round(v[0] * v[0]))),
        lambda(
            "lambda with unreachable objects",
            (a, b) -> (a < 100) == (b < 100) ? Math.abs(a - b) : Double.POSITIVE_INFINITY,
            flatten(Stream.of(ordinary()), v -> v[0])),
        lambda(
            "lambda that stops early",
            new StopsEarly(),
            flatten(Stream.of(ordinary()), v -> cut(v, 4))),
        lambda(
            "lambda that is no metric",
            Metric.<Double>nonMetric((a, b) -> (a - b) * (a - b) * (a < b ? 1 : 3)),
            flatten(Stream.of(ordinary()), v -> v[0])));
  }

  /** Returns the space of a user's function, which is its own naive distance. */
  public static <T> Space<T> lambda(String name, Metric<T> metric, List<Shape<T>> shapes) {
    boolean triangle = metric.facts().contains(Fact.TRIANGLE_INEQUALITY);
    return new Space<>(
        name, metric, metric::distance, triangle ? Set.of(PIVOTS) : Set.of(), shapes);
  }

  private static <T> Space<T> euclidean(
      VectorType<T> type,
      Function<double[], T> narrow,
      Function<T, double[]> widen,
      Stream<List<Shape<double[]>>> shapes) {
    return new Space<>(
        "euclidean on " + type,
        Metrics.euclidean(type),
        (a, b) -> Naive.euclidean(widen.apply(a), widen.apply(b)),
        Set.of(PIVOTS, PROJECTION),
        flatten(shapes, narrow));
  }

  static <T> List<Shape<T>> flatten(
      Stream<List<Shape<double[]>>> shapes, Function<double[], T> convert) {
    return shapes.flatMap(List::stream).map(shape -> shape.map(convert)).toList();
  }

  /** Says as little past its limit as the contract allows. */
  private static final class StopsEarly implements Metric<double[]> {
    @Override
    public double distance(double[] a, double[] b) {
      return Naive.manhattan(a, b);
    }

    @Override
    public double distance(double[] a, double[] b, double limit) {
      return Math.min(distance(a, b), Math.nextUp(limit));
    }
  }

  static double[] cut(double[] vector, int most) {
    return Arrays.copyOf(vector, Math.min(vector.length, most));
  }

  private static double[] widen(int length, IntToDoubleFunction number) {
    double[] vector = new double[length];
    Arrays.setAll(vector, number);
    return vector;
  }

  static float[] toFloats(double[] vector) {
    return VectorType.FLOATS.fromDoubles(vector);
  }

  private static byte[] toBytes(double[] vector, int shift) {
    return VectorType.SIGNED_BYTES.fromDoubles(
        widen(vector.length, i -> Math.floor(vector[i]) + shift));
  }

  private static long toBits(double[] vector) {
    long bits = 0;
    for (double number : cut(vector, 8)) {
      bits = bits << 8 | (long) number;
    }
    return bits;
  }
}
