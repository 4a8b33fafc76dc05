package io.sextant.embed;

import io.sextant.internal.embed.FastMapAxes;
import io.sextant.internal.embed.FastMapFitter;
import io.sextant.internal.embed.Rounding;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.pivot.Distances;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Projects objects on a line through two that lie far apart, takes that line out of all distances,
 * and repeats (Faloutsos and Lin, 1995; sections and equations are those of Hjaltason and Samet,
 * 2003). For k axes, fitting N objects takes 3kN calls and yields their coordinates; mapping
 * another takes 2k.
 *
 * <p>It is contractive for Euclidean distance and for metrics that embed in Hilbert space. Under
 * others the first axis can stretch a distance up to three times, and later ones more.
 */
public final class FastMap<T> extends FittedEmbedding<T> {
  /** What to do when taking an axis out leaves a negative squared distance. */
  public enum Variant {
    /** Keeps the negative square. Such a pair cannot be pivots. */
    ORIGINAL,
    /** Goes on with the square's size (section 4.7). */
    NON_EUCLIDEAN_HEURISTIC,
    /**
     * Lets the axis of a negative pair count against the embedded distance (section 7.4), which is
     * truncated at 0.
     */
    PSEUDO_EUCLIDEAN
  }

  /** Which pair counts as the farthest apart, where squared distances may be negative. */
  public enum PivotPairs {
    /** {@link #ABSOLUTE} under {@link Variant#PSEUDO_EUCLIDEAN}, and else {@link #SIGNED}. */
    BY_VARIANT,
    /** That of the greatest square, and so never a negative one. */
    SIGNED,
    /** That of the greatest size, which may be negative (sections 4.7 and 7.4). */
    ABSOLUTE
  }

  /**
   * FastMap's settings. Immutable.
   *
   * @param rounds how often the search for an axis's pivots moves on to the farthest object; an
   *     axis costs at most {@code rounds + 1} calls an object
   * @param axisRatio fitting stops at pivots that are more than this many times closer than the
   *     first pair (β in section 5.3.1), from 1 to a million. Axes beyond the default of 100
   *     magnify rounding, and an embedding that has one is not offered as contractive
   */
  public record Options(Variant variant, int rounds, double axisRatio, PivotPairs pivotPairs) {
    /** Checks the arguments. */
    public Options {
      Objects.requireNonNull(variant, "variant");
      Objects.requireNonNull(pivotPairs, "pivotPairs");
      if (variant == Variant.ORIGINAL && pivotPairs == PivotPairs.ABSOLUTE) {
        throw new IllegalArgumentException(
            "the original variant cannot take a negative pair as pivots");
      }
      if (rounds < 1) {
        throw new IllegalArgumentException("the rounds must be at least 1, not " + rounds);
      }
      if (!(axisRatio >= 1 && axisRatio <= 1e6)) {
        throw new IllegalArgumentException("the axis ratio must be 1 to 1e6, not " + axisRatio);
      }
    }

    /** Leaves the pivot pairs to the variant. */
    public Options(Variant variant, int rounds, double axisRatio) {
      this(variant, rounds, axisRatio, PivotPairs.BY_VARIANT);
    }

    /** Returns a copy with another choice of pivot pairs. Set the variant first. */
    public Options withPivotPairs(PivotPairs pivotPairs) {
      return new Options(variant, rounds, axisRatio, pivotPairs);
    }

    /** Returns the original method, with two rounds and an axis ratio of 100. */
    public static Options defaults() {
      return new Options(Variant.ORIGINAL, 2, Rounding.SAFE_AXIS_RATIO);
    }

    /** Returns a copy with another variant. */
    public Options withVariant(Variant variant) {
      return new Options(variant, rounds, axisRatio, pivotPairs);
    }

    /** Returns a copy with another number of rounds. */
    public Options withRounds(int rounds) {
      return new Options(variant, rounds, axisRatio, pivotPairs);
    }

    /** Returns a copy with another axis ratio. */
    public Options withAxisRatio(double axisRatio) {
      return new Options(variant, rounds, axisRatio, pivotPairs);
    }
  }

  private final FastMapAxes axes;

  private FastMap(
      Metric<T> metric,
      List<? extends T> references,
      FastMapAxes axes,
      long fitCalls,
      double @Nullable [][] fittedPoints) {
    super(metric, references, axes, fitCalls, fittedPoints);
    this.axes = axes;
  }

  /** Fits up to {@code dimensions} axes with the default settings. */
  public static <T> FastMap<T> fit(
      Collection<? extends T> items, Metric<T> metric, int dimensions) {
    return fit(items, metric, Fit.to(dimensions), Options.defaults());
  }

  /** Fits axes to {@code items}, of which there must be some. */
  public static <T> FastMap<T> fit(
      Collection<? extends T> items, Metric<T> metric, Fit fit, Options options) {
    Training<T> training = Training.of(items, metric, fit);
    Distances<T> distances = training.distances();
    boolean symmetric =
        metric instanceof BuiltIn && metric.facts().contains(Fact.TRIANGLE_INEQUALITY);
    FastMapFitter.Rules rules =
        new FastMapFitter.Rules(
            options.variant() == Variant.NON_EUCLIDEAN_HEURISTIC,
            options.pivotPairs() == PivotPairs.BY_VARIANT
                ? options.variant() == Variant.PSEUDO_EUCLIDEAN
                : options.pivotPairs() == PivotPairs.ABSOLUTE,
            options.rounds(),
            options.axisRatio());
    FastMapFitter<T> fitter =
        new FastMapFitter<>(
            distances.store(), symmetric, distances.workers(), fit.dimensions(), rules);
    FastMapAxes axes = fitter.fit(training.random());
    List<T> references = training.at(fitter.pivots());
    return new FastMap<>(metric, references, axes, fitter.calls(), fitter.points());
  }

  static <T> FastMap<T> restore(Metric<T> metric, List<? extends T> references, double[][] state) {
    return new FastMap<>(metric, references, FastMapAxes.restore(state), 0, null);
  }

  /** Returns 1 for each axis that adds to the squared distance, and -1 for each that takes away. */
  public int[] signature() {
    return axes.signature();
  }
}
