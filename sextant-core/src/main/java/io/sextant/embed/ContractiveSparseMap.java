package io.sextant.embed;

import io.sextant.internal.embed.Lp;
import io.sextant.internal.embed.lipschitz.ReferenceSets;
import io.sextant.internal.embed.lipschitz.SparseMapFitter;
import io.sextant.internal.embed.lipschitz.SparseMapping;
import io.sextant.metric.Metric;
import java.util.Collection;
import java.util.List;

/**
 * {@link SparseMap} with the true distance to each set (Hjaltason and Samet, 2003, section 3.3).
 * The earlier coordinates bound each member's distance from below, and members are measured in that
 * order until none can be nearer. Without resampling, the coordinates are those of {@link
 * Lipschitz} with the same seed.
 */
public final class ContractiveSparseMap<T> extends FittedEmbedding<T>
    implements ContractiveEmbedding<T> {
  /**
   * How the sets are chosen and the coordinates compared.
   *
   * @param p as in {@link Lipschitz.Options}
   */
  public record Options(double p, SparseMap.Sets sets) {
    /** Checks the arguments. */
    public Options {
      Lp _ = new Lp(p);
    }

    /** Returns an infinite p, and the default sets. */
    public static Options defaults() {
      return new Options(Double.POSITIVE_INFINITY, SparseMap.Sets.defaults());
    }

    /** Returns a copy with another p. */
    public Options withP(double p) {
      return new Options(p, sets);
    }

    /** Returns a copy with other sets. */
    public Options withSets(SparseMap.Sets sets) {
      return new Options(p, sets);
    }
  }

  private ContractiveSparseMap(
      Metric<T> metric, List<T> references, SparseMapping mapping, long fitCalls) {
    super(Requirement.TRUE_METRIC.check(metric), references, mapping, fitCalls, null);
  }

  /** Fits with the default options. */
  public static <T> ContractiveSparseMap<T> fit(
      Collection<? extends T> items, Metric<T> metric, int dimensions) {
    return fit(items, metric, Fit.to(dimensions), Options.defaults());
  }

  /**
   * Fits on the references and a sample, so the calls do not grow with the number of items.
   *
   * @throws IllegalArgumentException unless the metric promises the triangle inequality
   */
  public static <T> ContractiveSparseMap<T> fit(
      Collection<? extends T> items, Metric<T> metric, Fit fit, Options options) {
    Training<T> data = Training.of(items, Requirement.TRUE_METRIC.check(metric), fit);
    SparseMapping.AxisRule rule = SparseMapping.AxisRule.exact(new Lp(options.p()), metric.facts());
    SparseMapFitter<T> fitter = new SparseMapFitter<>(data.distances(), rule, data.random());
    ReferenceSets sets = options.sets().choose(fitter, fit.dimensions());
    SparseMapping mapping = fitter.mapping(sets);
    return new ContractiveSparseMap<>(
        metric, sets.references(data.items()), mapping, data.distances().calls());
  }

  static <T> ContractiveSparseMap<T> restore(
      Metric<T> metric, List<T> references, double[][] state) {
    SparseMapping mapping = SparseMapping.restore(state);
    if (!mapping.isContractive(metric.facts())) {
      throw new IllegalArgumentException("the state is not that of a contractive SparseMap");
    }
    return new ContractiveSparseMap<>(metric, references, mapping, 0);
  }
}
