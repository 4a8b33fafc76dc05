package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.BoundTree;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.metric.Bounds;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.storage.Loader;
import org.jspecify.annotations.Nullable;

/**
 * The tree over a store's bounds, which {@code auto} builds where they rule out nearly all rows.
 */
final class BoundTreeType implements FilterType {
  private static final int FEWEST_ROWS = 1024;

  /** The build takes about as long as this many scans of the bounds. */
  private static final int FEWEST_QUERIES = 200;

  private static final int SAMPLED_QUERIES = 16;

  /** If more of the rows pass, a query opens most boxes, and pivots may rule out more. */
  private static final double GREATEST_SHARE = 0.01;

  @Override
  public Plan plan() {
    return Plan.PROJECTION;
  }

  @Override
  public @Nullable String lacks(PlanContext<?> build) {
    // Bounds may take a pass over the rows, so the size of the job is looked at first.
    return build.store.size() >= FEWEST_ROWS
            && build.queries >= FEWEST_QUERIES
            && build.store.bounds().filter(bounds -> bounds.dimensions() > 0).isPresent()
        ? null
        : "many rows and queries, under a built-in metric on curves or series";
  }

  @Override
  public double cost(PlanContext<?> build) {
    boolean pays = build.sizing.affords(SAMPLED_QUERIES) && passingShare(build) <= GREATEST_SHARE;
    return pays ? FilterCosts.FILTERED_SHARE / 2 : NEVER;
  }

  /**
   * Without a radius, a query's cut-off is its distance to the row with the nearest coordinates.
   */
  private static double passingShare(PlanContext<?> build) {
    Bounds<?> bounds = build.store.bounds().orElseThrow();
    int rows = build.store.size();
    int[] asking = new int[SAMPLED_QUERIES];
    double[][] queries = new double[SAMPLED_QUERIES][];
    for (int query = 0; query < SAMPLED_QUERIES; query++) {
      asking[query] = (int) ((query + 0.5) * rows / SAMPLED_QUERIES);
      queries[query] = bounds.coordinates(asking[query]);
    }
    float[][] gaps = new float[SAMPLED_QUERIES][rows];
    for (int row = 0; row < rows; row++) {
      double[] point = bounds.coordinates(row);
      for (int query = 0; query < SAMPLED_QUERIES; query++) {
        double gap = row == asking[query] ? Double.POSITIVE_INFINITY : 0;
        for (int axis = 0; axis < point.length; axis++) {
          gap = Math.max(gap, Math.abs(point[axis] - queries[query][axis]));
        }
        gaps[query][row] = (float) gap;
      }
    }
    long passing = 0;
    for (int query = 0; query < SAMPLED_QUERIES; query++) {
      double cutoff = build.settings.expectedRadius();
      if (cutoff == Double.POSITIVE_INFINITY) {
        int nearest = 0;
        for (int row = 1; row < rows; row++) {
          nearest = gaps[query][row] < gaps[query][nearest] ? row : nearest;
        }
        cutoff = build.distances.new Ruler().between(asking[query], nearest);
      }
      for (float gap : gaps[query]) {
        passing += gap <= cutoff ? 1 : 0;
      }
    }
    return (double) passing / SAMPLED_QUERIES / rows;
  }

  @Override
  public <T> BuiltFilter<T> build(PlanContext<T> build) {
    return BoundTree.arrange(build.store, build.distances.calls(), build.workers);
  }

  @Override
  public <T> @Nullable Filter<T> open(
      String tag, Loader in, Store<T> store, StoreFormat<T> stores) {
    return tag.equals(BoundTree.TAG) ? BoundTree.open(in, store) : null;
  }
}
