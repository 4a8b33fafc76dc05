package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.CodeKernels.LEAF;
import static io.sextant.internal.kernel.code.CodeKernels.LINE;

import io.sextant.internal.algebra.LongHeap;
import io.sextant.internal.embed.Projection;
import io.sextant.internal.filter.PreparedQueries;
import io.sextant.internal.filter.box.BoxWalk;
import io.sextant.internal.kernel.code.CodeKernels;
import io.sextant.internal.metric.Points;
import io.sextant.internal.search.BatchedCandidates;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.storage.Column;
import java.util.List;

/**
 * Visits boxes from the nearest on, and puts the points that pass their heads through the stages.
 */
final class ProjectionCandidates<T> implements BatchedCandidates<T> {
  private static final CodeKernels KERNELS = CodeKernels.select();

  /** Rows that go through the stages together, so that their cache misses overlap. */
  private static final int ENOUGH = 128;

  /**
   * A row whose bound is above this share of the cut-off would hardly lower it, and is often ruled
   * out once nearer rows have. So it waits.
   */
  private static final double DOUBTFUL = 0.9;

  /** Queries that are projected together, and so share the reading of the axes. */
  private static final int MOST_QUERIES = 16;

  private final ProjectionFilter<T> filter;
  private final BoxWalk walk;
  private final List<Stage> stages;
  private final Points.Reader<T> reader;
  private final int block;
  private final Projection.Tile tile;
  private final PreparedQueries<T> announced = new PreparedQueries<>();

  private final float[][] stageQueries;
  private final float[] leftOuts;

  /** Rows to refine last, by their bounds in code units. */
  private final LongHeap deferred = new LongHeap();

  // Rows on their way: the squares summed so far, without the length left out; the square of the
  // latest bound; and that bound's error.
  private final int[] rows = new int[ENOUGH + LEAF];
  private final float[] sums = new float[rows.length];
  private final float[] totals = new float[rows.length];
  private final float[] errors = new float[rows.length];
  private int count;

  private final Slack slack;
  private final double scale;
  private boolean ordered;

  ProjectionCandidates(ProjectionFilter<T> filter) {
    this.filter = filter;
    walk = new BoxWalk(filter.tree());
    stages = filter.cascade().stages();
    reader = filter.points().newReader();
    Projection projection = filter.cascade().projection();
    block = projection.isRotated() ? Math.min(MOST_QUERIES, projection.tileSize()) : 1;
    tile = projection.new Tile(block);
    stageQueries = new float[stages.size()][LINE];
    leftOuts = new float[stages.size()];
    slack = new Slack(projection);
    scale = projection.scale();
  }

  @Override
  public int block() {
    return block;
  }

  @Override
  public void announce(List<? extends T> queries, int wanted, double radius) {
    announced.set(queries);
    for (int i = 0; i < queries.size(); i++) {
      tile.set(i, reader.readQuery(queries.get(i)));
    }
    tile.project(queries.size());
  }

  @Override
  public void start(T query, int wanted) {
    if (!announced.isNext(query)) {
      announce(List.of(query), wanted, Double.POSITIVE_INFINITY);
    }
    int slot = announced.next();
    for (int axis = 0; axis < walk.query.length; axis++) {
      walk.query[axis] = filter.cascade().head(tile, slot, axis);
    }
    for (int stage = 0; stage < stages.size(); stage++) {
      leftOuts[stage] = stages.get(stage).prepare(tile, slot, stageQueries[stage]);
    }
    slack.start(tile.length(slot), 0);
    ordered = wanted > 0;
    deferred.clear();
    if (ordered && !filter.cascade().projection().isRotated()) {
      walk.startWithNearest(wanted, slack.reach(0));
    } else {
      walk.start(ordered);
    }
  }

  @Override
  public void narrow(int from, int to) {
    walk.skipTo(from);
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    float reach = slack.reach(cutoff);
    float limit = reach * reach;
    // A falling cut-off is worth more than a full batch, unless there are stages to go through.
    int enough = ordered && (stages.isEmpty() || cutoff == Double.POSITIVE_INFINITY) ? 1 : ENOUGH;
    count = 0;
    while (count < enough && walk.hasNext(limit)) {
      gather(limit);
    }
    if (count == 0) {
      while (batch.size() < LEAF && !deferred.isEmpty() && deferredBound() <= cutoff) {
        double bound = deferredBound();
        batch.add(LongHeap.item(deferred.poll()), bound);
      }
      return batch.size() > 0;
    }
    for (int stage = 0; stage < stages.size(); stage++) {
      sift(stage, reach);
    }
    for (int i = 0; i < count; i++) {
      double bound = bound(totals[i], errors[i]);
      if (ordered && !stages.isEmpty() && bound > DOUBTFUL * cutoff) {
        deferred.add(LongHeap.entry(bound * scale, rows[i]));
      } else {
        batch.add(rows[i], bound);
      }
    }
    // A longer batch means that the bounds say little, and then the order of memory is quicker.
    if (ordered && batch.size() <= LEAF) {
      batch.sort();
    }
    return true;
  }

  @Override
  public double remainingBound() {
    return Math.min(bound(walk.remainingSquare(), 0), deferredBound());
  }

  private double deferredBound() {
    return deferred.leastKey() / scale;
  }

  private double bound(float square, float error) {
    return slack.bound(Math.sqrt(square), error);
  }

  private void gather(float limit) {
    for (int near = walk.next(limit); near != 0; near &= near - 1) {
      int point = Integer.numberOfTrailingZeros(near);
      rows[count] = walk.row(point);
      totals[count] = walk.square(point);
      sums[count++] = walk.squareButLast(point);
    }
  }

  private void sift(int stage, float reach) {
    Column lines = filter.lines().get(stage);

    // A short loop goes first, since it keeps many more cache misses in flight than the kernel.
    lines.read(Stage.LEFT_OUT_AT, rows, totals, count);
    KERNELS.toLines(stageQueries[stage], stages.get(stage).scales, lines, rows, count, sums);
    lines.read(Stage.ERROR_AT, rows, errors, count);
    float leftOut = leftOuts[stage];
    int kept = 0;
    for (int i = 0; i < count; i++) {
      float gap = totals[i] - leftOut;
      float error = errors[i];
      float total = sums[i] + gap * gap;
      float allowed = reach + error * (float) (1 + Slack.SUM_ERROR);
      rows[kept] = rows[i];
      sums[kept] = sums[i];
      totals[kept] = total;
      errors[kept] = error;
      // The sign bit, in place of a branch that would often be mispredicted.
      kept += ~Float.floatToRawIntBits(allowed * allowed - total) >>> 31;
    }
    count = kept;
  }
}
