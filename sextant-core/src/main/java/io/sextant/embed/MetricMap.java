package io.sextant.embed;

import io.sextant.internal.embed.MetricMapAxes;
import io.sextant.internal.embed.MetricMapFitter;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.pivot.Samples;
import io.sextant.metric.Metric;
import io.sextant.metric.VectorType;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Projects objects on the principal axes of a small random sample, known only by its distances
 * (Wang and others, 1999; sections and equations are those of Hjaltason and Samet, 2003). Where the
 * metric is not Euclidean some axes are negative; by default those are left out.
 *
 * <p>For k axes, fitting takes about 2k² calls, however many objects there are, and time in
 * proportion to k³. Mapping an object takes k + 1 calls, and one more for each negative axis that
 * is longer than the k-th positive one. An axis a hundred times shorter than the first is left out.
 */
public final class MetricMap<T> extends FittedEmbedding<T> {
  /** The objects, besides the origin, that k axes are drawn from. */
  public enum Sample {
    /**
     * 2k objects, of which k become references (section 6.3). This can stretch distances, even
     * Euclidean ones. If the chosen ones give a nearly singular matrix, as becomes likely from
     * about 64 axes, all 2k are kept as references.
     */
    DOUBLE,
    /** k objects. This is contractive for metrics that embed in Hilbert space. */
    EQUAL,
    /**
     * 2k objects, all of which stay references (the mapping f of section 6.3). It takes twice the
     * calls to map an object, and is contractive for metrics that embed in Hilbert space.
     */
    ALL
  }

  /** Which object is the origin (section 7.3). */
  public enum Origin {
    /** The one with the least sum of squared distances to the others. */
    CENTRAL,
    /** Any one. */
    RANDOM,
    /** The mean of all the objects, as near as their type holds it. They must be dense vectors. */
    MEAN
  }

  /**
   * How negative axes are treated (section 7.2). {@link #TRUNCATED} and {@link #SIGNED} follow the
   * paper: they take the k axes of largest size, and negative ones count against the distance.
   */
  public enum Distance {
    /** A negative squared distance gives 0. */
    TRUNCATED,
    /** A negative squared distance gives a negative distance. */
    SIGNED,
    /** The k largest positive axes are taken, or all if there are fewer. They are Euclidean. */
    POSITIVE_ONLY
  }

  /** MetricMap's settings. Immutable. */
  public record Options(Sample sample, Origin origin, Distance distance) {
    /** Checks the arguments. */
    public Options {
      Objects.requireNonNull(sample, "sample");
      Objects.requireNonNull(origin, "origin");
      Objects.requireNonNull(distance, "distance");
    }

    /** Returns a double sample, a central origin and positive axes only. */
    public static Options defaults() {
      return new Options(Sample.DOUBLE, Origin.CENTRAL, Distance.POSITIVE_ONLY);
    }

    /** Returns a copy with another size of sample. */
    public Options withSample(Sample sample) {
      return new Options(sample, origin, distance);
    }

    /** Returns a copy with another choice of origin. */
    public Options withOrigin(Origin origin) {
      return new Options(sample, origin, distance);
    }

    /** Returns a copy with another embedded distance. */
    public Options withDistance(Distance distance) {
      return new Options(sample, origin, distance);
    }
  }

  static final int PROBES = 8;

  private final MetricMapAxes axes;

  private MetricMap(
      Metric<T> metric, List<? extends T> references, MetricMapAxes axes, long fitCalls) {
    super(metric, references, axes, fitCalls, null);
    this.axes = axes;
  }

  /** Fits up to {@code dimensions} axes with the default settings. */
  public static <T> MetricMap<T> fit(
      Collection<? extends T> items, Metric<T> metric, int dimensions) {
    return fit(items, metric, Fit.to(dimensions), Options.defaults());
  }

  /** Fits axes to a sample of {@code items}, of which there must be some. */
  public static <T> MetricMap<T> fit(
      Collection<? extends T> items, Metric<T> metric, Fit fit, Options options) {
    return options.origin() == Origin.MEAN && !items.isEmpty()
        ? fitAround(meanOf(items, metric), items, metric, fit, options)
        : fitSample(items, false, metric, fit, options);
  }

  @SuppressWarnings("unchecked") // It is the type of the metric's objects.
  private static <T> T meanOf(Collection<? extends T> items, Metric<T> metric) {
    if (!(Identity.of(metric).dataType().orElse(null) instanceof VectorType<?> some)) {
      throw new IllegalArgumentException(
          "only vectors under a built-in metric have a mean to be the origin");
    }
    VectorType<T> type = (VectorType<T>) some;
    double[] mean = new double[type.toDoubles(items.iterator().next()).length];
    for (T item : items) {
      double[] vector = type.toDoubles(item);
      if (vector.length != mean.length) {
        throw new IllegalArgumentException(
            "vectors of different lengths have no mean to be the origin");
      }
      Arrays.setAll(mean, i -> mean[i] + vector[i] / items.size());
    }
    boolean bytes = type.fromDoubles(mean) instanceof byte[];
    return type.fromDoubles(bytes ? Arrays.stream(mean).map(Math::rint).toArray() : mean);
  }

  /**
   * Fits axes that start from {@code origin}, whatever the options say of that. For vectors, their
   * mean is the best origin (section 7.3).
   */
  public static <T> MetricMap<T> fitAround(
      T origin, Collection<? extends T> items, Metric<T> metric, Fit fit, Options options) {
    List<T> list = Stream.<T>concat(items.stream(), Stream.of(origin)).toList();
    return fitSample(list, true, metric, fit, options);
  }

  private static <T> MetricMap<T> fitSample(
      Collection<? extends T> items,
      boolean lastIsOrigin,
      Metric<T> metric,
      Fit fit,
      Options options) {
    Training<T> training = Training.of(items, metric, fit);
    Distances<T> distances = training.distances();
    int size = 1 + fit.dimensions() * (options.sample() == Sample.EQUAL ? 1 : 2);
    int given = lastIsOrigin ? 1 : 0;
    int[] drawn = Samples.draw(training.size() - given, size - given, training.random());
    int[] sample =
        IntStream.concat(
                IntStream.range(training.size() - given, training.size()), Arrays.stream(drawn))
            .toArray();
    boolean central = !lastIsOrigin && options.origin() == Origin.CENTRAL;
    int[] probes = Samples.draw(training.size(), PROBES, training.random());
    MetricMapFitter fitter =
        new MetricMapFitter(
            distances,
            sample,
            central,
            probes,
            fit.dimensions(),
            options.distance() == Distance.POSITIVE_ONLY);
    MetricMapAxes axes =
        fitter.fit(options.sample() != Sample.DOUBLE, options.distance() != Distance.SIGNED);
    List<T> references = training.at(fitter.references());
    return new MetricMap<>(metric, references, axes, distances.calls());
  }

  static <T> MetricMap<T> restore(
      Metric<T> metric, List<? extends T> references, double[][] state) {
    return new MetricMap<>(metric, references, MetricMapAxes.restore(state), 0);
  }

  /** Returns 1 for each axis that adds to the squared distance, and -1 for each that takes away. */
  public int[] signature() {
    return axes.signature();
  }
}
