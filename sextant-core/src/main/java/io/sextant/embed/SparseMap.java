package io.sextant.embed;

import io.sextant.internal.embed.lipschitz.ReferenceSets;
import io.sextant.internal.embed.lipschitz.SparseMapFitter;
import io.sextant.internal.embed.lipschitz.SparseMapping;
import io.sextant.metric.Metric;
import java.util.Collection;
import java.util.List;

/**
 * A {@link Lipschitz} embedding made cheap by two heuristics (Hristescu and Farach-Colton, 1999).
 * Of each set it measures only the few members that the earlier coordinates put nearest, and of
 * many sets it keeps those that give the least stress on sampled pairs. Coordinates are unscaled,
 * and their distance is Euclidean.
 *
 * <p>It takes any distance and is never contractive; {@link ContractiveSparseMap} is.
 */
public final class SparseMap<T> extends FittedEmbedding<T> {
  /**
   * How the reference sets are chosen.
   *
   * @param largestSet as in {@link Lipschitz.Options}
   * @param candidates the sets drawn for each one kept, from 1 to 64; 1 turns resampling off
   * @param pairs the most pairs of objects on which resampling measures stress, up to a million
   */
  public record Sets(int largestSet, int candidates, int pairs) {
    /** Checks the arguments. */
    public Sets {
      ReferenceSets.checkCap(largestSet);
      SparseMapFitter.checkResampling(candidates, pairs);
    }

    /** Returns sets of up to 32 objects, with 2 candidates for each axis and 4,000 pairs. */
    public static Sets defaults() {
      return new Sets(ReferenceSets.USUAL_CAP, 2, 4000);
    }

    ReferenceSets choose(SparseMapFitter<?> fitter, int axes) {
      return fitter.chooseSets(axes, largestSet, candidates, pairs);
    }
  }

  /**
   * The settings of both heuristics.
   *
   * @param measured how many members of each set an object is measured against
   */
  public record Options(int measured, Sets sets) {
    /** Checks the arguments. */
    public Options {
      if (measured < 1) {
        throw new IllegalArgumentException("1 member or more must be measured, not " + measured);
      }
    }

    /** Returns 2 measured members, and the default sets. */
    public static Options defaults() {
      return new Options(2, Sets.defaults());
    }

    /** Returns a copy that measures another number of members. */
    public Options withMeasured(int measured) {
      return new Options(measured, sets);
    }

    /** Returns a copy with other sets. */
    public Options withSets(Sets sets) {
      return new Options(measured, sets);
    }
  }

  private SparseMap(Metric<T> metric, List<T> references, SparseMapping mapping, long fitCalls) {
    super(metric, references, mapping, fitCalls, null);
  }

  /** Fits with the default options. */
  public static <T> SparseMap<T> fit(
      Collection<? extends T> items, Metric<T> metric, int dimensions) {
    return fit(items, metric, Fit.to(dimensions), Options.defaults());
  }

  /** Fits on the references and a sample, so the calls do not grow with the number of items. */
  public static <T> SparseMap<T> fit(
      Collection<? extends T> items, Metric<T> metric, Fit fit, Options options) {
    Training<T> data = Training.of(items, metric, fit);
    SparseMapping.AxisRule rule = SparseMapping.AxisRule.upperBound(options.measured());
    SparseMapFitter<T> fitter = new SparseMapFitter<>(data.distances(), rule, data.random());
    ReferenceSets sets = options.sets().choose(fitter, fit.dimensions());
    SparseMapping mapping = fitter.mapping(sets);
    return new SparseMap<>(
        metric, sets.references(data.items()), mapping, data.distances().calls());
  }

  static <T> SparseMap<T> restore(Metric<T> metric, List<T> references, double[][] state) {
    return new SparseMap<>(metric, references, SparseMapping.restore(state), 0);
  }
}
