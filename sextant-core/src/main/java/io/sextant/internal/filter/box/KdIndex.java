package io.sextant.internal.filter.box;

import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Points;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.search.RowIds;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link KdTree} of all the rows of a store.
 *
 * <p>Where a distance is mostly rounding, as the cosine of nearly parallel vectors is, a fixed
 * share of the rows tie at 0, and the lowest ids win. Such a search goes through further trees of
 * ever longer ranges of ids, which are built on first use, and so can stop early.
 */
public final class KdIndex<T> {
  /** Covers the rounding of a sum of squares, here and in the true distance. */
  static final double OUTWARD = 1 + 0x1p-40;

  /** Covers the squares that underflow. */
  static final double UNDERFLOW = 0x1p-1000;

  private static final int FIRST_RANGE = 256;

  final Points<T> points;
  final @Nullable DistanceTransform transform;
  final KdTree tree;
  final boolean placesAreRows;
  private final Map<Integer, KdTree> ranges = new ConcurrentHashMap<>();

  /** Takes a tree, and the points of a store that has been put in the tree's order. */
  public KdIndex(Points<T> ordered, KdTree tree) {
    this(ordered, tree, true);
  }

  /** Builds the tree on the calling thread, and leaves the rows as they are. */
  public KdIndex(Points<T> points, int rows) {
    this(points, treeOf(points, IntStream.range(0, rows)), false);
  }

  private KdIndex(Points<T> points, KdTree tree, boolean placesAreRows) {
    this.points = points;
    transform = points.transform().orElse(null);
    this.tree = tree;
    this.placesAreRows = placesAreRows;
  }

  private static KdTree treeOf(Points<?> points, IntStream rows) {
    return new KdTree(points, rows.toArray(), Workers.ofThisThread());
  }

  /** Returns one thread's candidates, which apply the points' transform themselves. */
  public Candidates<T> newCandidates() {
    return new KdCandidates<>(this);
  }

  /** Returns the greatest key of a point whose row may be within {@code cutoff}. */
  long limitFor(double cutoff) {
    double reach = (transform == null ? cutoff : transform.toPoints(cutoff)) * OUTWARD;
    return Double.doubleToRawLongBits(reach * reach + UNDERFLOW) | KdWalk.PLACE;
  }

  @SuppressWarnings("ReferenceEquality") // Trees have no other equality.
  int row(KdTree walked, int place) {
    return placesAreRows && walked == tree ? place : walked.rows[place];
  }

  static long firstId(int range) {
    return range == 0 ? 0 : (long) FIRST_RANGE << (2 * (range - 1));
  }

  /** Returns the tree of the rows whose first ids are in a range. */
  KdTree ofIdRange(int range, RowIds ids) {
    KdTree known = ranges.get(range);
    return known != null ? known : ranges.computeIfAbsent(range, _ -> build(range, ids));
  }

  private KdTree build(int range, RowIds ids) {
    return treeOf(
        points,
        IntStream.range(0, tree.rows.length)
            .filter(row -> {
              long id = ids.id(ids.start(row));
              return id >= firstId(range) && id < firstId(range + 1);
            }));
  }
}
