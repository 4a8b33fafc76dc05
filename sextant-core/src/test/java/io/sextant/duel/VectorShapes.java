package io.sextant.duel;

import static io.sextant.duel.Shape.pick;

import io.sextant.duel.Shape.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Awkward sets of vectors, as doubles. */
public final class VectorShapes {
  /** Around the widths of vector registers and of a filter's codes. */
  private static final List<Integer> DIMENSIONS =
      List.of(
          1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 191, 192, 193,
          255, 256, 257, 300);

  /** Makes a source of points, of which the items and some queries are drawn. */
  private interface Cloud {
    Supplier<double[]> in(int dimensions, Random random);
  }

  private VectorShapes() {}

  /** Returns shapes whose numbers lie from 0 to 255, so that every type can hold them roughly. */
  public static List<Shape<double[]>> ordinary() {
    return List.of(
        sized("empty", 0, 3, VectorShapes::uniform),
        sized("one item", 1, 5, VectorShapes::uniform),
        sized("fewer items than dimensions", 9, 70, VectorShapes::uniform),
        sized(Shape.LARGE, 4099, 3, VectorShapes::uniform),
        sized("several blocks, low rank", 2100, 72, lowRank(6, 1)),
        shape("uniform", VectorShapes::uniform),
        shape("clustered", VectorShapes::clustered),
        shape("exactly low rank", lowRank(2, 0)),
        shape("ties on a grid", (d, random) -> () -> vector(d, () -> random.nextInt(3))),
        shape("corners", (d, random) -> () -> vector(d, () -> 255 * random.nextInt(2))),
        shape("heavy duplicates", few(5)),
        shape("all equal", few(1)),
        new Shape<>("sorted along a line", VectorShapes::sortedLine));
  }

  /** Returns a few rows that are longer than the stretch after which a kernel may stop. */
  static Shape<double[]> wide() {
    return sized("wide", 40, 301, VectorShapes::clustered);
  }

  /** Returns one small shape for each awkward number of dimensions. */
  public static List<Shape<double[]>> everyWidth() {
    return DIMENSIONS.stream().map(d -> sized(d + " dimensions", 130, d, lowRank(4, 3))).toList();
  }

  /** Returns shapes that strain the precision or the range of a float, but fit in one. */
  public static List<Shape<double[]>> straining() {
    return List.of(
        moved("offset by 3e4", x -> 3e4 + x / 256),
        moved("offset by 1e9", x -> 1e9 + x),
        moved("scaled by 1e-25", x -> x * 1e-25),
        moved("scaled by 1e-43", x -> x * 1e-43),
        moved("up to 3e38", x -> (x - 128) * 2e36),
        shape("outliers", VectorShapes::withOutliers),
        shape("axes of many scales", VectorShapes::manyScales),
        shape(
            "zeros of both signs",
            (d, random) -> () -> vector(d, () -> pick(random, List.of(0.0, -0.0, 1.0)))),
        asked("whole numbers, fractional queries", x -> x + 0.37),
        asked("whole numbers, queries out of range", x -> 3 * x - 256),
        asked("whole numbers, queries far away", x -> x * 1e30),
        asked("whole numbers, tiny queries", x -> x * 1e-30));
  }

  /** Returns shapes that only doubles can hold. */
  public static List<Shape<double[]>> beyondFloats() {
    return List.of(
        moved("offset by 1e15", x -> 1e15 + x),
        moved("differences below a float's precision", x -> 1 + x * 1e-14),
        moved("scaled by 1e-100", x -> x * 1e-100),
        moved("squares that lose bits to underflow", x -> x * 1e-163),
        moved("subnormal", x -> x * 1e-320),
        moved("up to 1e150", x -> (x - 128) * 7e147),
        asked("queries beyond a float's range", x -> x * 1e140));
  }

  private static Shape<double[]> shape(String name, Cloud cloud) {
    return new Shape<>(
        name, random -> sample(random, Shape.awkwardSize(random), pick(random, DIMENSIONS), cloud));
  }

  private static Shape<double[]> sized(String name, int size, int dimensions, Cloud cloud) {
    return new Shape<>(name, random -> sample(random, size, dimensions, cloud));
  }

  /** Clusters, with {@code move} applied to every number. */
  private static Shape<double[]> moved(String name, DoubleUnaryOperator move) {
    return shape(name, VectorShapes::clustered).map(v -> apply(move, v));
  }

  /** Whole numbers from 0 to 255, with {@code move} applied to every other query. */
  private static Shape<double[]> asked(String name, DoubleUnaryOperator move) {
    return new Shape<>(
        name,
        random -> {
          Sample<double[]> whole =
              shape(name, lowRank(3, 5)).map(v -> apply(Math::floor, v)).generator().apply(random);
          List<double[]> queries = new ArrayList<>(whole.queries());
          for (int q = 0; q < queries.size(); q += 2) {
            queries.set(q, apply(move, queries.get(q)));
          }
          return new Sample<>(whole.items(), queries);
        });
  }

  private static Sample<double[]> sample(Random random, int size, int dimensions, Cloud cloud) {
    Supplier<double[]> points = cloud.in(dimensions, random);
    List<double[]> items = Stream.generate(points).limit(size).toList();
    List<double[]> queries = new ArrayList<>();
    for (int q = 0; q < Shape.QUERIES; q++) {
      double[] item = items.isEmpty() ? points.get() : pick(random, items);
      queries.add(
          switch (q % 4) {
            case 0 -> points.get();
            case 1 -> item.clone();
            case 2 -> jittered(random, item, 2);
            default -> uniform(dimensions, random).get();
          });
    }
    return new Sample<>(items, queries);
  }

  /** On a line every triangle is flat, so bounds meet distances and only rounding decides. */
  private static Sample<double[]> sortedLine(Random random) {
    Sample<double[]> line = shape("line", lowRank(1, 0)).generator().apply(random);
    return new Sample<>(
        line.items().stream().sorted(Comparator.comparingDouble(v -> v[0])).toList(),
        line.queries());
  }

  private static Supplier<double[]> uniform(int dimensions, Random random) {
    return () -> vector(dimensions, () -> random.nextDouble(255));
  }

  private static Cloud few(int distinct) {
    return (dimensions, random) -> {
      List<double[]> points = Stream.generate(uniform(dimensions, random)).limit(distinct).toList();
      return () -> pick(random, points).clone();
    };
  }

  private static Supplier<double[]> clustered(int dimensions, Random random) {
    Supplier<double[]> centres = few(8).in(dimensions, random);
    return () -> jittered(random, centres.get(), pick(random, List.of(0.001, 3.0, 3.0)));
  }

  /** Weighted means of {@code rank + 1} points, which span a flat of that rank, plus noise. */
  private static Cloud lowRank(int rank, double noise) {
    return (dimensions, random) -> {
      List<double[]> corners =
          Stream.generate(uniform(dimensions, random)).limit(rank + 1L).toList();
      return () -> {
        double[] weights = vector(corners.size(), random::nextExponential);
        double total = Arrays.stream(weights).sum();
        double[] point = new double[dimensions];
        for (int c = 0; c < weights.length; c++) {
          for (int i = 0; i < dimensions; i++) {
            point[i] += corners.get(c)[i] * weights[c] / total;
          }
        }
        return jittered(random, point, noise);
      };
    };
  }

  private static Supplier<double[]> withOutliers(int dimensions, Random random) {
    Supplier<double[]> points = clustered(dimensions, random);
    return () -> {
      double[] point = points.get();
      if (random.nextInt(50) == 0) {
        point[random.nextInt(dimensions)] = pick(random, List.of(-1e4, 1e8, 1e15));
      }
      return point;
    };
  }

  private static Supplier<double[]> manyScales(int dimensions, Random random) {
    double[] scales = vector(dimensions, () -> Math.scalb(1.0, random.nextInt(-30, 30)));
    return () -> apply(scale -> scale * random.nextInt(4), scales);
  }

  private static double[] jittered(Random random, double[] point, double noise) {
    return apply(x -> Math.clamp(x + noise * random.nextGaussian(), 0, 255), point);
  }

  private static double[] vector(int dimensions, DoubleSupplier numbers) {
    return DoubleStream.generate(numbers).limit(dimensions).toArray();
  }

  private static double[] apply(DoubleUnaryOperator change, double[] vector) {
    return Arrays.stream(vector).map(change).toArray();
  }
}
