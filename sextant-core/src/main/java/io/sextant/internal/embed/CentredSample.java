package io.sextant.internal.embed;

import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.ProductPoints;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Evenly spread points without far outliers, centred and scaled to a length of about 1. */
public final class CentredSample {
  private static final int MOST_ROWS = 2048;
  private static final int FEWEST_ROWS = 16;
  private static final int MOST_NUMBERS = 1 << 23;

  /** Points this many times farther out than the median one would dominate the mean and axes. */
  private static final double OUTLIER_RATIO = 16;

  /** Bounds the scale, so that neither it nor a scaled coordinate overflows. */
  private static final int MOST_DOUBLINGS = 400;

  private final Points<?> source;
  final double[] centre;

  /** A power of two, so that scaling is exact. */
  public final double scale;

  public final float[][] points;

  public CentredSample(Points<?> source, int rows) {
    this(source, rows, MOST_ROWS);
  }

  /** Samples at most {@code most} of the rows. */
  public CentredSample(Points<?> source, int rows, int most) {
    this.source = source;
    int dimensions = source.dimensions();
    int size = Math.min(rows, Math.clamp(MOST_NUMBERS / dimensions, FEWEST_ROWS, most));
    Points.Reader<?> reader = source.newReader();
    List<double[]> kept =
        IntStream.range(0, size)
            .mapToObj(i -> reader.readRow((int) ((long) i * rows / size)).clone())
            .toList();
    double[] mean = mean(kept);
    double[] lengths = distances(kept, mean);
    for (int round = 0; round < 3; round++) {
      List<double[]> inliers = withoutOutliers(kept, lengths);
      if (inliers.size() == kept.size()) {
        break;
      }
      kept = inliers;
      mean = mean(kept);
      lengths = distances(kept, mean);
    }
    centre = mean;
    scale = scaleFor(Arrays.stream(lengths).max().orElseThrow());
    points = new float[kept.size()][dimensions];
    for (int row = 0; row < points.length; row++) {
      write(kept.get(row), centre, scale, points[row], 0);
    }
  }

  /** Returns at most {@code most} of the points, evenly spread. */
  public float[][] thinned(int most) {
    float[][] some = new float[Math.min(most, points.length)][];
    Arrays.setAll(some, i -> points[i * points.length / some.length]);
    return some;
  }

  /** Returns the point that a sampled row has as a query, which mostly is its own. */
  public float[] asQuery(float[] point) {
    if (!(source instanceof ProductPoints<?> products)) {
      return point;
    }
    double[] uncentred = new double[point.length];
    Arrays.setAll(uncentred, i -> point[i] / scale + centre[i]);
    products.toQuery(uncentred);
    float[] query = new float[point.length];
    write(uncentred, centre, scale, query, 0);
    return query;
  }

  /** Returns the power of two that takes {@code length} to about 1. */
  static double scaleFor(double length) {
    return length == 0 ? 1 : Math.scalb(1.0, Math.min(MOST_DOUBLINGS, -Math.getExponent(length)));
  }

  /** Writes {@code (point - centre) * scale} to {@code out}, from {@code at} on. */
  static void write(double[] point, double[] centre, double scale, float[] out, int at) {
    for (int i = 0; i < point.length; i++) {
      out[at + i] = (float) ((point[i] - centre[i]) * scale);
    }
  }

  /**
   * It is a scalar loop, since compiling a SIMD kernel would take longer than it saves in most
   * builds.
   */
  static double distance(double[] a, double[] b) {
    double even = 0;
    double odd = 0;
    int i = 0;
    // Each sum waits for its last addition, so it takes two squares at a time.
    for (; i < a.length - 3; i += 4) {
      even += square(a[i] - b[i]) + square(a[i + 1] - b[i + 1]);
      odd += square(a[i + 2] - b[i + 2]) + square(a[i + 3] - b[i + 3]);
    }
    for (; i < a.length; i++) {
      even += square(a[i] - b[i]);
    }
    return Math.sqrt(even + odd);
  }

  private static double square(double value) {
    return value * value;
  }

  private static List<double[]> withoutOutliers(List<double[]> points, double[] distances) {
    double median = Arrays.stream(distances).sorted().toArray()[distances.length / 2];
    return IntStream.range(0, distances.length)
        .filter(i -> distances[i] <= OUTLIER_RATIO * median)
        .mapToObj(points::get)
        .toList();
  }

  private static double[] distances(List<double[]> points, double[] centre) {
    return points.stream().mapToDouble(p -> distance(p, centre)).toArray();
  }

  private static double[] mean(List<double[]> points) {
    double[] sum = new double[points.getFirst().length];
    for (double[] point : points) {
      for (int i = 0; i < sum.length; i++) {
        sum[i] += point[i];
      }
    }
    return Arrays.stream(sum).map(total -> total / points.size()).toArray();
  }
}
