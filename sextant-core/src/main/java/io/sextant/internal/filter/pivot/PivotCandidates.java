package io.sextant.internal.filter.pivot;

import static io.sextant.internal.filter.pivot.DistanceCells.FINE;

import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.PivotRows;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Violations;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.CheckedCandidates;
import io.sextant.internal.search.MeasuredPairs;
import io.sextant.internal.search.QueryCache;
import io.sextant.internal.search.RejectedRows;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Searches the pivot table in rounds of growing reach, so that the nearest rows are found first and
 * can guide the rest. A round measures pivots for as long as each saves more calls than it costs,
 * and then offers the rows within reach in rising order of bound.
 */
final class PivotCandidates<T> implements CheckedCandidates<T> {
  /** With more rows than this, sweeping a column is quicker than going down a list. */
  private static final int MANY_ROWS = 512;

  /** How much of the running estimate of the rows that a pivot rules out is its latest result. */
  private static final double LATEST_WEIGHT = 0.2;

  /** Below this many rows, a predicted pivot spares enough calls to be worth going down a list. */
  private static final int PREDICTED_ROWS = 8192;

  private final PivotTable<T> table;
  private final DistanceCells cells;
  private final TableShape shape;
  private final QueryRanges<T> ranges;
  private final Sweeper sweeper;
  private final Survivors survivors;
  private final @Nullable RefinedRows refinedRows;

  private final RejectedRows rejected = new RejectedRows();

  /** Null where a call is too cheap to repay it. */
  private final @Nullable PivotPredictor predictor;

  /** Made for the first query that is one of the rows, under a costly metric. */
  private @Nullable JoinBounds joinBounds;

  /** The same, for as long as such a query lasts. */
  private @Nullable JoinBounds ofJoin;

  /** Whether the query is known to be one of the rows. */
  private boolean isRow;

  /** A row far from each boxed pivot, found on first use. */
  private int[] farthestRows = {};

  private @Nullable T query;
  private int wanted;

  /** Every row with a gap up to this, in fine units, has been offered or is a survivor. */
  private int reach;

  private double cutoff;
  private int offeredRows;
  private int checkCalls;

  PivotCandidates(PivotTable<T> table) {
    this.table = table;
    cells = table.pivots.cells();
    shape = table.pivots.shape();
    ranges = new QueryRanges<>(table);
    sweeper = new Sweeper(table, ranges);
    survivors = new Survivors(table, ranges, sweeper);
    predictor = shape.isCostly() ? new PivotPredictor(table, ranges) : null;
    refinedRows =
        table.neighbours == null ? null : new RefinedRows(table.neighbours, table.store.size());
  }

  @Override
  public void share(QueryCache.Slot slot) {
    ranges.toPivots.share(slot);
  }

  @Override
  public void start(T query, int wanted) {
    this.query = query;
    this.wanted = wanted;
    ranges.start(query);
    survivors.clear();
    if (refinedRows != null) {
      refinedRows.clear();
    }
    if (predictor != null) {
      predictor.start();
    }
    reach = -1;
    offeredRows = 0;
    isRow = false;
    ofJoin = null;
  }

  /** The row's own cells are the query's, so it needs no pivot measured. */
  @Override
  public void locate(int row, MeasuredPairs measured) {
    isRow = true;
    ranges.nearestRows.offer(row, 0);
    ranges.narrowBy(row, 0);
    if (shape.isCostly()) {
      if (joinBounds == null) {
        joinBounds = new JoinBounds(cells.triangles(), table.store.size(), measured);
      }
      joinBounds.start(row, measured);
      ofJoin = joinBounds;
    }
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    this.cutoff = cutoff;
    int needed = cells.widestGap(cutoff);
    if (ranges.toPivots.hasOffer()) {
      offerPivots(batch);
    } else if (offeredRows < survivors.size()) {
      offerRows(needed, batch);
    } else if (reach < needed) {
      runRound(needed);
    } else {
      return false;
    }
    return true;
  }

  private void offerPivots(CandidateBatch batch) {
    for (int turn = ranges.toPivots.offer(batch); turn < ranges.toPivots.count(); turn++) {
      int pivot = ranges.toPivots.pivot(turn);
      if (table.pivotRows.rowOf(pivot) != PivotRows.NONE) {
        learn(table.pivotRows.rowOf(pivot), ranges.distance(pivot));
      }
    }
  }

  private void offerRows(int needed, CandidateBatch batch) {
    int most = learnsFromMisses() ? 1 : Scorer.MAX_WIDTH;
    for (; offeredRows < survivors.size() && batch.size() < most; offeredRows++) {
      int row = survivors.row(offeredRows);
      int pivot = table.pivotRows.pivotOf(row);
      boolean settled =
          survivors.gap(offeredRows) > needed || (pivot >= 0 && ranges.isMeasured(pivot));
      if (settled
          || isRuledOutLately(row, needed)
          || (ofJoin != null && ofJoin.ruleOut(row, cutoff))) {
        continue;
      }
      if (pivot >= 0 || (wanted == ONLY_COUNT && ranges.isWithin(row, cutoff))) {
        // These rows need no refining, and so go in a batch of their own kind.
        if (batch.size() == 0 && pivot >= 0) {
          ranges.distance(pivot);
        } else if (batch.size() == 0) {
          batch.addWithin(row);
          offeredRows++;
        }
        return;
      }
      batch.add(row, cells.bound(survivors.gap(offeredRows)));
    }
  }

  private boolean isRuledOutLately(int row, int needed) {
    return refinedRows != null
        && (ranges.gap(row, needed) > needed || refinedRows.ruleOut(row, cutoff));
  }

  private void runRound(int needed) {
    if (reach < 0) {
      sweeper.start(!isRow);
    }
    // A round ends with a whole cell, so that the sweeper can hold back what lies beyond. With a
    // fixed cut-off there are two: one for the query's own cell, in case it is there, and the rest.
    int grown = Math.ceilDiv(reach + 1, FINE) * 3 / 2 * FINE + FINE - 1;
    boolean last = (wanted <= 0 && (reach >= 0 || isRow)) || grown >= Sweeper.FARTHEST * FINE;
    reach = last ? needed : Math.min(needed, grown);
    double radius = Math.min(cutoff, cells.bound(reach));
    // With a measured row this near, measuring a pivot would hardly narrow the ranges.
    boolean located = ranges.nearestRows.nearest() <= radius / 16 && ranges.coversAllPivots();
    sweep(
        Math.min(reach / FINE, Sweeper.FARTHEST),
        Math.min(needed / FINE, Sweeper.FARTHEST),
        located);
    survivors.gather(reach);
    // A row well within reach is a better guide than the prediction.
    if (!located && predictor != null && ranges.nearestRows.nearest() > radius / 2) {
      thinAsPredicted(predictor);
    } else if (!located) {
      thin(radius);
    }
    if (wanted > 0 || refinedRows != null) {
      survivors.sortByGap();
    }
    offeredRows = 0;
  }

  private void sweep(int within, int needed, boolean located) {
    sweeper.open(within);
    int left = sweeper.count(within, needed);
    int few = predictor == null || located ? MANY_ROWS : PREDICTED_ROWS;
    for (int useless = 0; left > few && sweeper.canSweep() && useless < 3; ) {
      sweeper.sweepNext(!located);
      int before = left;
      left = sweeper.count(within, needed);
      useless =
          shape.savesTime(before - left, FilterCosts.PIVOT_SWEEP_BLOCK * sweeper.openBlocks())
              ? 0
              : useless + 1;
    }
  }

  private void thinAsPredicted(PivotPredictor predicted) {
    // Group distances would rule out about half of the rows that a pivot does.
    double worth = refinedRows == null ? 1 : 0.5;
    double beyond = predicted.beyond(reach);
    while (survivors.size() > Math.max(wanted, 1)) {
      int pivot = predicted.best(survivors, beyond);
      if (pivot < 0 || !shape.savesTime(worth * predicted.expected(), predicted.nanos(survivors))) {
        return;
      }
      predicted.learn(survivors.thinBy(pivot));
    }
  }

  private void thin(double radius) {
    int spare = Math.max(wanted, 1);
    // Group distances would rule out about half of the rows that a pivot does.
    double worth = refinedRows == null ? 1 : 0.5;
    double yield = (survivors.size() - spare) / 4.0;
    while (shape.savesTime(
            worth * yield, FilterCosts.PIVOT_CHOICE + FilterCosts.PIVOT_TEST_ROW * survivors.size())
        && survivors.size() > spare) {
      int pivot = survivors.mostPromising(1.5 * radius);
      if (pivot < 0) {
        return;
      }
      int removed = survivors.thinBy(pivot);
      // The latest result caps the estimate, so that a high first guess fades quickly.
      yield = Math.min(yield, 2.0 * removed + 4);
      yield += LATEST_WEIGHT * (removed - yield);
    }
  }

  @Override
  public double remainingBound() {
    if (ranges.toPivots.hasOffer()) {
      return 0;
    }
    return cells.bound(offeredRows < survivors.size() ? survivors.gap(offeredRows) : reach + 1);
  }

  @Override
  public boolean reliesOnUser() {
    return table.store.callsUserCode();
  }

  @Override
  public RejectedRows rejected(double cutoff) {
    if (farthestRows.length == 0) {
      farthestRows = IntStream.range(0, table.pivots.boxed()).map(table::farthestRow).toArray();
    }
    rejected.clear();
    for (int pivot = 0; pivot < farthestRows.length; pivot++) {
      // The triangles between the query and two pivots take no call.
      int row = table.pivotRows.rowOf(pivot);
      if (row != PivotRows.NONE && ranges.isMeasured(pivot)) {
        checkMeasuredPivots(row, ranges.distance(pivot));
      }
      rejected.add(farthestRows[pivot], boundOf(farthestRows[pivot]), cutoff);
    }

    rejected.addSample(table.store.size(), this::boundOf, cutoff);
    return rejected;
  }

  @Override
  public void refined(int row, double bound, double distance) {
    if (distance < bound) {
      findBrokenTriangle(row, distance);
    }
    ranges.nearestRows.offer(row, distance);
    if (ofJoin != null) {
      ofJoin.add(row, distance);
    }
    learn(row, distance);
  }

  @Override
  public void verify(int row, double bound, double distance) {
    if (distance < bound) {
      findBrokenTriangle(row, distance);
    }
    checkMeasuredPivots(row, distance);
  }

  /** Checks the query's triangle with a row and each measured pivot, from below and from above. */
  private void checkMeasuredPivots(int row, double distance) {
    for (int turn = 0; turn < ranges.toPivots.count(); turn++) {
      int pivot = ranges.toPivots.pivot(turn);
      double side = ranges.distance(pivot);
      int cell = table.cell(row, pivot);
      if (cells.lowerBound(side, cell) > distance || cells.upperBound(side, cell) < distance) {
        checkTriangle(pivot, row, distance);
      }
    }
  }

  private double boundOf(int row) {
    return cells.bound(ranges.gap(row, Integer.MAX_VALUE));
  }

  private void learn(int row, double distance) {
    if (refinedRows != null) {
      refinedRows.add(row, distance);
    }
    if (refinedRows != null || (distance < cutoff && row == ranges.nearestRows.row(0))) {
      ranges.narrowBy(row, distance);
    }
  }

  @Override
  public boolean learnsFromMisses() {
    return refinedRows != null || ofJoin != null;
  }

  /** Throws for the pivot whose bound was false, unless rounding explains it. */
  private void findBrokenTriangle(int row, double distance) {
    for (int pivot = 0; pivot < table.pivots.count(); pivot++) {
      if (cells.bound(ranges.gapToCell(table.cell(row, pivot), pivot)) > distance) {
        checkTriangle(pivot, row, distance);
        if (ranges.nearestRows.size() > 0) {
          checkTriangle(pivot, ranges.nearestRows.row(0), ranges.nearestRows.nearest());
        }
      }
    }
  }

  private void checkTriangle(int pivot, int row, double distance) {
    T object = table.store.get(row);
    Scorer<T> toPivots = table.pivots.objects().newScorer();
    toPivots.bind(object);
    checkCalls++;
    double side = toPivots.distance(pivot, Double.POSITIVE_INFINITY);
    if (cells.triangles().isBroken(ranges.distance(pivot), side, distance)) {
      T corner = table.pivots.objects().get(pivot);
      throw Violations.triangle(
          Objects.requireNonNull(query), corner, object, ranges.distance(pivot), side, distance);
    }
  }

  @Override
  public long takeCalls() {
    long calls = ranges.toPivots.takeCalls() + checkCalls;
    checkCalls = 0;
    return calls;
  }
}
