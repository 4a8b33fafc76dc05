package io.sextant.duel;

import static io.sextant.Plan.OVERLAP;
import static io.sextant.Plan.PIVOTS;
import static io.sextant.duel.VectorShapes.beyondFloats;
import static io.sextant.duel.VectorShapes.ordinary;
import static io.sextant.duel.VectorShapes.straining;

import io.sextant.Plan;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;

/** Series, curves, trees, and users' functions with lower bounds. */
final class SeriesSpaces {
  private SeriesSpaces() {}

  static List<Space<?>> all() {
    List<Space<?>> spaces = new ArrayList<>();
    add(spaces, "erp", 0, type -> Metrics.erp(type, 100), (a, b) -> Naive.erp(a, b, 100));
    add(spaces, "msm", 1, type -> Metrics.msm(type, 7), (a, b) -> NaiveSeries.msm(a, b, 7));
    add(
        spaces,
        "twed",
        1,
        type -> Metrics.twed(type, 0.3, 5),
        (a, b) -> NaiveSeries.twed(a, b, 0.3, 5));
    add(spaces, "dtw", 1, type -> Metrics.dtw(type, 0.2), (a, b) -> NaiveSeries.dtw(a, b, 20));
    add(
        spaces,
        "hausdorff",
        2,
        type -> Metrics.hausdorff(type, 2),
        (a, b) -> NaiveSeries.hausdorff(a, b, 2));
    add(
        spaces,
        "frechet",
        2,
        type -> Metrics.frechet(type, 2),
        (a, b) -> NaiveSeries.frechet(a, b, 2));
    spaces.add(
        on(
            "erp with no gap",
            VectorType.DOUBLES,
            Metrics.erp(),
            (a, b) -> Naive.erp(a, b, 0),
            shapes(0)));
    spaces.add(
        new Space<>(
            "tree-edit",
            Metrics.treeEdit(),
            NaiveTree::distance,
            Set.of(PIVOTS, OVERLAP),
            List.of(
                trees(Shape.LARGE, 4000, 5, 4),
                trees("empty", 0, 5, 4),
                trees("one label", 300, 10, 1),
                trees("many labels", 300, 8, 900),
                trees("larger trees", 70, 22, 3))));
    spaces.add(
        Spaces.lambda(
            "lambda with a lower bound",
            Metric.<Double>nonMetric((a, b) -> (a - b) * (a - b) * (a < b ? 1 : 3))
                .withLowerBound((a, b) -> (float) (a - b) * (float) (a - b)),
            Spaces.flatten(Stream.of(ordinary()), v -> v[0])));
    return spaces;
  }

  /** Adds a space for each type. Doubles get most shapes, and the others only the large one. */
  private static void add(
      List<Space<?>> spaces,
      String name,
      int axes,
      Function<VectorType<?>, Metric<?>> metrics,
      ToDoubleBiFunction<double[], double[]> naive) {
    List<Shape<double[]>> all =
        shapes(axes).stream().filter(s -> !s.name().contains("low rank")).toList();
    List<Shape<double[]>> large = all.stream().filter(s -> s.name().equals(Shape.LARGE)).toList();
    for (VectorType<?> type :
        List.of(
            VectorType.DOUBLES,
            VectorType.FLOATS,
            VectorType.UNSIGNED_BYTES,
            VectorType.SIGNED_BYTES)) {
      spaces.add(
          on(
              name + " on " + type,
              type,
              metrics.apply(type),
              naive,
              type == VectorType.DOUBLES ? all : large));
    }
  }

  @SuppressWarnings("unchecked") // Each metric is made for its type.
  private static <T> Space<T> on(
      String name,
      VectorType<T> type,
      Metric<?> metric,
      ToDoubleBiFunction<double[], double[]> naive,
      List<Shape<double[]>> shapes) {
    Set<Plan> plans = metric.facts().contains(Fact.TRIANGLE_INEQUALITY) ? Set.of(PIVOTS) : Set.of();
    return new Space<>(
        name,
        (Metric<T>) metric,
        (a, b) -> naive.applyAsDouble(VectorSpaces.widen(type, a), VectorSpaces.widen(type, b)),
        plans,
        Spaces.flatten(Stream.of(shapes), type::fromDoubles));
  }

  /** Returns shapes of series whose points have so many numbers; with 0, one and perhaps none. */
  private static List<Shape<double[]>> shapes(int axes) {
    return Spaces.flatten(Stream.of(ordinary(), straining(), beyondFloats()), v -> ragged(v, axes));
  }

  /** Cuts a vector to a length below 20 that depends on its numbers. */
  private static double[] ragged(double[] vector, int axes) {
    int length = Math.min(vector.length, Math.floorMod(Arrays.hashCode(vector) >> 3, 20));
    return Arrays.copyOf(vector, axes == 0 ? length : Math.max(1, length / axes) * axes);
  }

  private static Shape<String> trees(String name, int count, int mostNodes, int labels) {
    return new Shape<>(
        name,
        random ->
            new Shape.Sample<>(
                someTrees(random, count, mostNodes, labels),
                someTrees(random, Shape.QUERIES, mostNodes, labels + 1)));
  }

  private static List<String> someTrees(Random random, int count, int mostNodes, int labels) {
    return Stream.generate(() ->
            NaiveTree.random(random, 1 + random.nextInt(mostNodes), labels, random.nextInt(1, 9)))
        .map(NaiveTree::brackets)
        .limit(count)
        .toList();
  }
}
