package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.CodeKernels.LEAF;

import io.sextant.internal.cost.FilterCosts;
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

/** Chooses between the cascade and the blocks, and fits no axes unless the cascade may win. */
public final class PointFilters {
  /** Enough rows to find a centre and a scale. */
  static final int SMALL_SAMPLE = 128;

  private static final int SAMPLED_PAIRS = 64;

  private PointFilters() {}

  /** Returns the time of building the blocks and searching them, as a share of the scans'. */
  public static double cost(Points<?> points, int rows, long queries, double radius) {
    double scan = rows * FilterCosts.pointDistance(points.rowBytes());
    double blocks =
        FilterCosts.blocksBuild(rows, points.dimensions()) / (double) queries
            + FilterCosts.blocksPass(rows, points.dimensions());
    if (Double.isFinite(radius) && blocks < scan) {
      blocks += refining(points, rows * shareWithin(points, rows, apart(points, radius)));
    }
    return blocks / scan;
  }

  private static double refining(Points<?> points, double rows) {
    return rows * FilterCosts.SCATTERED_POINT_FACTOR * FilterCosts.pointDistance(points.rowBytes());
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
    int rows = store.size();
    int dimensions = points.dimensions();
    double cascadeBuild = FilterCosts.cascadeBuild(rows, dimensions, Cascade.axesFor(points));
    double extraBuild =
        (cascadeBuild - FilterCosts.blocksBuild(rows, dimensions)) / (double) queries;
    boolean mayWin = extraBuild < FilterCosts.blocksPass(rows, dimensions);
    CentredSample sample =
        mayWin ? new CentredSample(points, rows) : new CentredSample(points, rows, SMALL_SAMPLE);
    Optional<Cascade> cascade =
        mayWin && sample.points.length >= SampleQueries.FEWEST_POINTS
            ? cascadeIfQuicker(points, rows, sample, radius, extraBuild, workers)
            : Optional.empty();
    return cascade.isPresent()
        ? ProjectionFilter.arrange(store, cascade.get(), workers)
        : BlockFilter.arrange(store, Projection.unrotated(sample), workers);
  }

  private static Optional<Cascade> cascadeIfQuicker(
      Points<?> points,
      int rows,
      CentredSample sample,
      double radius,
      double extraBuild,
      Workers workers) {
    int dimensions = points.dimensions();
    double apart = Double.isFinite(radius) ? apart(points, radius) : radius;
    SampleQueries queries = new SampleQueries(sample, rows, apart, workers);
    double passingBlocks = queries.passingCodes(NarrowCode.usualError(BlockLayout.of(dimensions)));
    double blocks =
        FilterCosts.blocksPass(rows, dimensions) + refining(points, passingBlocks * rows);
    double intrinsic = queries.intrinsicDimension();
    double leaves =
        Math.min((double) rows / LEAF, Math.pow(FilterCosts.CASCADE_LEAF_GROWTH, intrinsic));
    int leafFloats = LEAF * Math.min(dimensions, Cascade.headFor(points));
    double cascade =
        extraBuild
            + FilterCosts.cascadeWalk(dimensions, Cascade.axesFor(points), leaves, leafFloats);
    // A head cannot tell rows apart if they differ in far more directions than it has.
    boolean headFails = intrinsic > 1.5 * Cascade.headFor(points);
    if (cascade + (headFails ? rows * FilterCosts.CASCADE_LINE : 0) >= blocks) {
      return Optional.empty();
    }
    Cascade fitted = Cascade.fit(points, sample, workers);
    double[] passing = queries.passingLevels(fitted);
    for (int level = 0; level < passing.length; level++) {
      double passed = passing[level] * rows;
      cascade +=
          level == passing.length - 1
              ? refining(points, passed)
              : passed * FilterCosts.CASCADE_LINE;
    }
    return cascade < blocks ? Optional.of(fitted) : Optional.empty();
  }

  /** Returns the points of a store that has been read from a file. */
  static <T> Points<T> pointsOf(Store<T> store, Loader in) {
    return store.points().orElseThrow(() -> in.corrupt("its objects are not points"));
  }
}
