package io.sextant.internal.metric.series;

import io.sextant.internal.kernel.align.SeriesKernels;
import io.sextant.internal.kernel.align.StepCosts;
import io.sextant.internal.kernel.align.StepCosts.CostRule;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.VectorType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The built-in distances on series and curves. {@link io.sextant.metric.Metrics} defines each. */
public final class SeriesMetric<T> implements BuiltIn<T> {
  private static final int MOST_AXES = 1 << 20;

  /** A caller who measures one pair usually measures more, which makes SIMD worth loading. */
  private static final int LIKELY_PAIRS = 256;

  private final VectorType<T> type;
  private final SeriesDistance measure;
  private final Identity identity;

  private SeriesMetric(Identity identity, VectorType<T> type, SeriesDistance measure) {
    this.identity = identity;
    this.type = type;
    this.measure = measure;
  }

  public static <T> Metric<T> erp(VectorType<T> type, double gap) {
    require(Math.abs(gap) <= Points.MAX_COORDINATE, "erp's gap", "at most 1e150 in size", gap);
    return unwindowed(
        Identity.named("erp", type).with("gap", gap),
        type,
        new StepCosts(CostRule.ERP, gap, 0, 0),
        1);
  }

  public static <T> Metric<T> msm(VectorType<T> type, double cost) {
    return unwindowed(
        Identity.named("msm", type).with("cost", cost),
        type,
        new StepCosts(CostRule.MSM, 0, cost("msm's cost", cost), 0),
        1);
  }

  public static <T> Metric<T> twed(VectorType<T> type, double nu, double lambda) {
    double penalty = cost("twed's nu", nu) + cost("twed's lambda", lambda);
    Identity identity = Identity.named("twed", type).with("nu", nu).with("lambda", lambda);
    return unwindowed(identity, type, new StepCosts(CostRule.TWED, 0, penalty, 2 * nu), 1);
  }

  public static <T> Metric<T> dtw(VectorType<T> type, double window) {
    require(
        window >= 0 && window <= 1, "dtw's window", "a share of the length, from 0 to 1", window);
    Identity identity = Identity.named("dtw", type).with("window", window);
    return new SeriesMetric<>(identity, type, new Alignment(StepCosts.of(CostRule.DTW), 1, window));
  }

  public static <T> Metric<T> frechet(VectorType<T> type, double dimensions) {
    Identity identity = Identity.named("frechet", type).with("dimensions", dimensions);
    return unwindowed(identity, type, StepCosts.of(CostRule.FRECHET), axes("frechet", dimensions));
  }

  public static <T> Metric<T> hausdorff(VectorType<T> type, double dimensions) {
    Identity identity = Identity.named("hausdorff", type).with("dimensions", dimensions);
    return new SeriesMetric<>(identity, type, new Hausdorff(axes("hausdorff", dimensions)));
  }

  private static <T> Metric<T> unwindowed(
      Identity identity, VectorType<T> type, StepCosts costs, int axes) {
    return new SeriesMetric<>(identity, type, new Alignment(costs, axes, 1));
  }

  private static double cost(String name, double cost) {
    require(cost >= 0 && cost <= Points.MAX_COORDINATE, name, "from 0 to 1e150", cost);
    return cost;
  }

  private static int axes(String metric, double dimensions) {
    require(
        dimensions >= 1 && dimensions <= MOST_AXES && dimensions == Math.rint(dimensions),
        metric + "'s dimensions",
        "a whole number from 1 to " + MOST_AXES,
        dimensions);
    return (int) dimensions;
  }

  private static void require(boolean holds, String name, String rule, double value) {
    if (!holds) {
      throw new IllegalArgumentException(name + " must be " + rule + ", not " + value);
    }
  }

  @Override
  public double distance(T a, T b) {
    return distance(a, b, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distance(T a, T b, double limit) {
    double[] first = Series.widen(type, measure, a);
    double[] second = Series.widen(type, measure, b);
    double cells = (double) first.length * second.length * LIKELY_PAIRS;
    SeriesDistance.SeriesEvaluator evaluator = measure.newEvaluator(SeriesKernels.select(cells));
    evaluator.bind(first);
    return Math.min(evaluator.distance(second, second.length, limit), Math.nextUp(limit));
  }

  @Override
  public Set<Fact> facts() {
    return measure.isMetric()
        ? Set.of(Fact.TRIANGLE_INEQUALITY, Fact.ANY_LENGTH, Fact.THREAD_SAFE)
        : Set.of(Fact.ANY_LENGTH, Fact.THREAD_SAFE);
  }

  @Override
  public Store<T> pack(List<? extends T> items, Workers workers) {
    return SeriesStore.pack(type, measure, items, workers);
  }

  @Override
  public Store<T> open(Loader in, @Nullable Codec<T> codec) {
    return SeriesStore.open(type, measure, in);
  }

  @Override
  public Identity identity() {
    return identity;
  }
}
