package io.sextant.duel;

import static io.sextant.Plan.PIVOTS;
import static io.sextant.Plan.PROJECTION;
import static io.sextant.metric.VectorType.DOUBLES;

import io.sextant.Plan;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The metrics on vectors and places, other than the Euclidean one. */
final class VectorSpaces {
  /** The third axis is the sum of the first two, and the fourth is constant. */
  private static final double[][] COVARIANCE = {
    {4, 1, 5, 0, -0.3},
    {1, 2, 3, 0, 0.7},
    {5, 3, 8, 0, 0.4},
    {0, 0, 0, 0, 0},
    {-0.3, 0.7, 0.4, 0, 9}
  };

  /** The shapes that each metric gets on doubles. The first also serves every other type. */
  private static final List<String> SHAPES =
      List.of(
          Shape.LARGE,
          "empty",
          "one item",
          "fewer items than dimensions",
          "ties on a grid",
          "sorted along a line",
          "offset by 1e9",
          "whole numbers, fractional queries",
          "differences below a float's precision",
          "subnormal",
          "up to 1e150");

  /** Wide enough that kernels stop early, and small enough for true logarithms and powers. */
  private static final Shape<double[]> WIDE = VectorShapes.wide();

  private record Kind(
      String name,
      Function<VectorType<?>, Metric<?>> metrics,
      ToDoubleBiFunction<double[], double[]> naive,
      UnaryOperator<double[]> prepare) {}

  private VectorSpaces() {}

  static List<Space<?>> all() {
    UnaryOperator<double[]> any = v -> v;
    List<Space<?>> spaces = new ArrayList<>();
    for (Kind kind :
        List.of(
            new Kind("manhattan", Metrics::manhattan, Naive::manhattanInEights, any),
            new Kind("chebyshev", Metrics::chebyshev, NaiveVectors::chebyshev, any),
            new Kind("minkowski", type -> Metrics.minkowski(type, 3), NaiveVectors::cubic, any),
            new Kind("angular", Metrics::angular, NaiveVectors::angular, VectorSpaces::notZero),
            new Kind("cosine", Metrics::cosine, NaiveVectors::cosine, VectorSpaces::notZero),
            new Kind("inner-product", Metrics::innerProduct, NaiveVectors::innerProduct, any),
            new Kind(
                "correlation",
                Metrics::correlation,
                NaiveVectors::correlation,
                VectorSpaces::notConstant),
            new Kind("haversine", Metrics::haversine, NaiveVectors::haversine, VectorSpaces::place),
            new Kind("emd", Metrics::emd, NaiveVectors::emd, VectorSpaces::histogram),
            new Kind(
                "jensen-shannon",
                Metrics::jensenShannon,
                NaiveVectors::jensenShannon,
                VectorSpaces::histogram),
            new Kind(
                "mahalanobis",
                type -> Metrics.mahalanobis(type, COVARIANCE),
                (a, b) -> NaiveVectors.mahalanobis(a, b, COVARIANCE),
                v -> Arrays.stream(Arrays.copyOf(v, 5)).map(x -> x / 2).toArray()))) {
      spaces.add(space(kind, DOUBLES, SHAPES.size()));
      spaces.add(space(kind, VectorType.FLOATS, 1));
      spaces.add(space(kind, VectorType.UNSIGNED_BYTES, 1));
      spaces.add(space(kind, VectorType.SIGNED_BYTES, 1));
    }
    for (double p : new double[] {0.5, 1.5}) {
      Kind kind =
          new Kind(
              "minkowski:p=" + p,
              type -> Metrics.minkowski(type, p),
              (a, b) -> NaiveVectors.minkowski(a, b, p),
              v -> Arrays.copyOf(v, Math.min(v.length, 9)));
      spaces.add(space(kind, DOUBLES, SHAPES.size()));
    }
    return spaces;
  }

  @SuppressWarnings("unchecked") // Each metric is made for its type.
  private static <T> Space<T> space(Kind kind, VectorType<T> type, int shapes) {
    Metric<T> metric = (Metric<T>) kind.metrics.apply(type);
    Set<Plan> filters =
        metric.facts().contains(Fact.TRIANGLE_INEQUALITY)
            ? Set.of(PIVOTS, PROJECTION)
            : Set.of(PROJECTION);
    Stream<Shape<double[]>> chosen =
        Stream.of(VectorShapes.ordinary(), VectorShapes.straining(), VectorShapes.beyondFloats())
            .flatMap(List::stream)
            .filter(shape -> SHAPES.subList(0, shapes).contains(shape.name()))
            // Hundreds of rows of hundreds of numbers would take long, and WIDE has those.
            .map(shape -> shape.map(v -> Arrays.copyOf(v, Math.min(v.length, 20))));
    // Vectors are prepared as the type holds them, so that narrowing cannot make one invalid.
    Function<double[], T> convert =
        v -> type.fromDoubles(kind.prepare.apply(widen(type, type.fromDoubles(v))));
    return new Space<>(
        kind.name + " on " + type,
        metric,
        (a, b) -> kind.naive.applyAsDouble(widen(type, a), widen(type, b)),
        filters,
        Stream.concat(chosen, Stream.of(WIDE)).map(shape -> shape.map(convert)).toList());
  }

  static <T> double[] widen(VectorType<T> type, T vector) {
    double[] values = new double[type.length(vector)];
    type.toDoubles(vector, values);
    return values;
  }

  private static double[] notConstant(double[] vector) {
    double[] copy = Arrays.copyOf(vector, Math.max(2, vector.length));
    if (Arrays.stream(copy).allMatch(x -> x == copy[0])) {
      copy[0] = copy[0] == 0 ? 1 : 0;
    }
    return copy;
  }

  private static double[] notZero(double[] vector) {
    double[] copy = vector.clone();
    if (Arrays.stream(copy).allMatch(x -> x == 0)) {
      copy[0] = 1;
    }
    return copy;
  }

  private static double[] histogram(double[] vector) {
    return notZero(Arrays.stream(vector).map(x -> x < 0 ? -(x + 1) / 2 + 1 : x).toArray());
  }

  /** Numbers from 0 to 255 reach a pole and cross the date line. */
  private static double[] place(double[] vector) {
    return new double[] {Math.min(90, vector[0] % 100 % 91), 2 * vector[vector.length / 2] % 360};
  }
}
