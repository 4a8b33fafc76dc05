package io.sextant.internal.filter.projection;

import io.sextant.internal.embed.CentredSample;
import io.sextant.internal.embed.Projection;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.kernel.vector.DistanceKernels;
import io.sextant.internal.kernel.vector.DistanceKernels.Norm;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import java.util.Optional;
import java.util.SplittableRandom;

/** Chooses between the cascade and the blocks, and looks no further than it needs to. */
public final class PointFilters {
  /** Enough rows to find a centre and a scale. */
  static final int SMALL_SAMPLE = 128;

  private static final int SAMPLED_PAIRS = 64;

  private PointFilters() {}

  /** Returns whether the queries save more over a scan than the cheaper filter takes to build. */
  public static boolean pays(Points<?> points, int rows, long queries, double radius) {
    PointCosts costs = new PointCosts(points, rows);
    double saved = rows * PointCosts.distance(points) - costs.blocksPass();
    if (Double.isFinite(radius) && queries * saved > costs.blocksBuild()) {
      saved -= costs.refining(shareWithin(points, rows, apart(points, radius)));
    }
    return queries * saved > costs.blocksBuild();
  }

  private static double apart(Points<?> points, double radius) {
    return points.transform().map(transform -> transform.toPoints(radius)).orElse(radius);
  }

  private static double shareWithin(Points<?> points, int rows, double apart) {
    SplittableRandom random = new SplittableRandom(0);
    Points.Reader<?> reader = points.newReader();
    int near = 0;
    for (int pair = 0; pair < SAMPLED_PAIRS; pair++) {
      double[] first = reader.readRow(random.nextInt(rows)).clone();
      double[] second = reader.readRow(random.nextInt(rows));
      near += Math.sqrt(DistanceKernels.sum(Norm.L2, first, second)) <= apart ? 1 : 0;
    }
    return (double) near / SAMPLED_PAIRS;
  }

  /**
   * Builds whichever filter should take less time, its build included.
   *
   * @param store has rows and points
   * @param queries how many are expected
   * @param radius the expected one, or infinity if it is not known
   */
  public static <T> BuiltFilter<T> cheapest(
      Store<T> store, long queries, double radius, Workers workers) {
    Points<T> points = store.points().orElseThrow();
    PointCosts costs = new PointCosts(points, store.size());
    double extraBuild = (costs.cascadeBuild() - costs.blocksBuild()) / (double) queries;
    boolean mayPay = extraBuild < costs.blocksPass();
    CentredSample sample =
        mayPay
            ? new CentredSample(points, store.size())
            : new CentredSample(points, store.size(), SMALL_SAMPLE);
    Optional<Cascade> cascade =
        mayPay && sample.points.length >= SampleQueries.FEWEST_POINTS
            ? cascadeIfQuicker(costs, sample, radius, extraBuild, workers)
            : Optional.empty();
    return cascade.isPresent()
        ? ProjectionFilter.arrange(store, cascade.get(), workers)
        : BlockFilter.arrange(store, Projection.unrotated(sample), workers);
  }

  private static Optional<Cascade> cascadeIfQuicker(
      PointCosts costs, CentredSample sample, double radius, double extraBuild, Workers workers) {
    Points<?> points = costs.points();
    double apart = apart(points, radius);
    SampleQueries probes =
        new SampleQueries(sample, costs.rows(), Double.isFinite(radius) ? apart : radius, workers);
    double error = NarrowCode.usualError(BlockLayout.of(points.dimensions()));
    double blocks = costs.blocksPass() + costs.refining(probes.passingCodes(error));
    double dimension = probes.intrinsicDimension();
    double cascade = extraBuild + costs.cascadeWalk(dimension);
    // A head cannot tell rows apart if they differ in far more directions than it has.
    boolean headFails = dimension > 1.5 * Cascade.headFor(points);
    if (cascade + (headFails ? costs.stage(1) : 0) >= blocks) {
      return Optional.empty();
    }
    Cascade fitted = Cascade.fit(points, sample, workers);
    double[] passing = probes.passingLevels(fitted);
    for (int level = 0; level < passing.length; level++) {
      boolean last = level == passing.length - 1;
      cascade += last ? costs.refining(passing[level]) : costs.stage(passing[level]);
    }
    return cascade < blocks ? Optional.of(fitted) : Optional.empty();
  }

  /** Returns the points of a store that has been read from a file. */
  static <T> Points<T> pointsOf(Store<T> store, Loader in) {
    return store.points().orElseThrow(() -> in.corrupt("its objects are not points"));
  }
}
