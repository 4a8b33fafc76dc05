package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.CodeKernels.LEAF;

import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.embed.CentredSample;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.kernel.vector.DistanceKernels;
import io.sextant.internal.kernel.vector.DistanceKernels.Norm;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.ProductPoints;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among the filters over points, and fits no axes unless a filter that uses them may win.
 */
public final class PointFilters {
  /**
   * With so many queries that a cascade's build is below this share of their time, the filter is
   * one that suits single queries too. A batch then adds its own.
   */
  private static final double SMALL_SHARE = 0.02;

  /** A filter that stays with an index is fitted for this many times the queries so far. */
  private static final int LATER_BATCHES = 4;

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
    return Double.isFinite(radius)
        ? points.transform().map(transform -> transform.toPoints(radius)).orElse(radius)
        : radius;
  }

  private static double shareWithin(Points<?> points, int rows, double apart) {
    SplittableRandom random = new SplittableRandom(0);
    Points.Reader<?> reader = points.newReader();
    int near = 0;
    for (int pair = 0; pair < SAMPLED_PAIRS; pair++) {
      double[] first = reader.readRow(random.nextInt(rows)).clone();
      if (points instanceof ProductPoints<?> products) {
        products.toQuery(first);
      }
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
    double blocksBuild = FilterCosts.blocksBuild(rows, dimensions);
    double extraBuild = (cascadeBuild - blocksBuild) / (double) queries;
    double pass = FilterCosts.blocksPass(rows, dimensions);
    double batch = blocksBuild / (double) queries + FilterCosts.blocksBatchPass(rows, dimensions);
    boolean mayCascade = extraBuild < pass;
    boolean mayLead =
        extraBuild > SMALL_SHARE * batch && LeadingPlan.mayWin(rows, dimensions, queries, batch);
    if (!mayCascade && !mayLead) {
      return inPlace(store, BlockFilter.of(points, rows, workers));
    }
    CentredSample sample =
        mayLead ? LeadingPlan.sample(points, rows, queries) : new CentredSample(points, rows);
    if (sample.points.length >= SampleQueries.FEWEST_POINTS) {
      SampleQueries probes = new SampleQueries(sample, rows, apart(points, radius), workers);
      LeadingPlan<T> leading =
          mayLead ? leading(points, sample, probes, rows, queries, radius, batch, workers) : null;
      double error = NarrowCode.usualError(BlockLayout.of(dimensions));
      double rival =
          leading != null
              ? leading.cost() - blocksBuild / (double) queries
              : pass + refining(points, rows * probes.passingCodes(error));
      if (extraBuild + walking(points, rows, probes) + leastSifting(points, rows, probes) < rival) {
        Cascade cascade = Cascade.fit(points, sample, workers);
        if (extraBuild + searching(points, rows, probes, cascade) < rival) {
          return ProjectionFilter.arrange(store, cascade, workers);
        }
      }
      if (leading != null) {
        return inPlace(store, leading.build(rows, workers));
      }
    }
    return inPlace(store, BlockFilter.of(points, rows, sample, workers));
  }

  /** Returns a filter that has left its rows in their order. */
  static <T> BuiltFilter<T> inPlace(Store<T> store, Filter<T> filter) {
    return new BuiltFilter<>(IntStream.range(0, store.size()).toArray(), store, filter, 0);
  }

  /** Returns whether {@link #forBatches} could ever give a filter that is quicker than this one. */
  public static <T> boolean mayServeBatches(Store<T> store, Filter<T> main) {
    return main.fitted()
            .filter(own -> own instanceof BlockFilter || own instanceof ProjectionFilter)
            .isPresent()
        && store
            .points()
            .filter(points ->
                keepsOrder(points) && LeadingPlan.suits(store.size(), points.dimensions()))
            .isPresent();
  }

  /**
   * The blocks guess a cut-off from the nearest points, and need a second pass if that is short.
   */
  public static boolean keepsOrder(Points<?> points) {
    return points.transform().map(DistanceTransform::keepsOrder).orElse(true);
  }

  /**
   * Builds a filter for so many queries in batches, or returns null if that would not save time.
   *
   * @param main one for which {@link #mayServeBatches} holds
   */
  public static <T> @Nullable Filter<T> forBatches(
      Store<T> store, Filter<T> main, long queries, double radius, Workers workers) {
    Points<T> points = store.points().orElseThrow();
    int rows = store.size();
    double time = FilterCosts.blocksBatchPass(rows, points.dimensions());
    if (!LeadingPlan.mayWin(rows, points.dimensions(), queries, time)) {
      return null;
    }
    long expected = LATER_BATCHES * queries;
    CentredSample sample = LeadingPlan.sample(points, rows, expected);
    SampleQueries probes = new SampleQueries(sample, rows, apart(points, radius), workers);
    if (main.fitted().orElseThrow() instanceof ProjectionFilter<T> tree) {
      time = searching(points, rows, probes, tree.cascade());
    }
    if (!LeadingPlan.mayWin(rows, points.dimensions(), queries, time)) {
      return null;
    }
    LeadingPlan<T> plan = leading(points, sample, probes, rows, expected, radius, time, workers);
    return plan == null ? null : TransformedFilter.around(plan.build(rows, workers), store);
  }

  /** As {@link LeadingPlan#quickest}, over the rows' directions if their lengths vary. */
  private static <T> @Nullable LeadingPlan<T> leading(
      Points<T> points,
      CentredSample sample,
      SampleQueries probes,
      int rows,
      long queries,
      double radius,
      double other,
      Workers workers) {
    Points<T> units =
        points instanceof ProductPoints<T> products ? products.directions().orElse(null) : null;
    if (units == null) {
      return LeadingPlan.quickest(points, sample, probes, rows, queries, other, workers);
    }
    CentredSample own = LeadingPlan.sample(units, rows, queries);
    SampleQueries ownProbes = new SampleQueries(own, rows, apart(units, radius), workers);
    return LeadingPlan.quickest(units, own, ownProbes, rows, queries, other, workers);
  }

  /** Returns the time of a query's walk through a cascade's tree. */
  private static double walking(Points<?> points, int rows, SampleQueries probes) {
    double reached = Math.pow(FilterCosts.CASCADE_LEAF_GROWTH, probes.intrinsicDimension());
    int leafFloats = LEAF * Math.min(points.dimensions(), Cascade.headFor(points));
    return FilterCosts.cascadeWalk(
        points.dimensions(),
        Cascade.axesFor(points),
        Math.min((double) rows / LEAF, reached),
        leafFloats);
  }

  /** A head cannot tell rows apart if they differ in far more directions than it has. */
  private static double leastSifting(Points<?> points, int rows, SampleQueries probes) {
    boolean headFails = probes.intrinsicDimension() > 1.5 * Cascade.headFor(points);
    return headFails ? rows * FilterCosts.CASCADE_LINE : 0;
  }

  /** Returns the time of a query in a cascade. */
  private static double searching(
      Points<?> points, int rows, SampleQueries probes, Cascade cascade) {
    double time = walking(points, rows, probes);
    double[] passing = probes.passingLevels(cascade);
    for (int level = 0; level < passing.length; level++) {
      double passed = passing[level] * rows;
      time +=
          level == passing.length - 1
              ? refining(points, passed)
              : passed * FilterCosts.CASCADE_LINE;
    }
    return time;
  }

  /** Returns the points of a store that has been read from a file. */
  static <T> Points<T> pointsOf(Store<T> store, Loader in) {
    return store.points().orElseThrow(() -> in.corrupt("its objects are not points"));
  }
}
