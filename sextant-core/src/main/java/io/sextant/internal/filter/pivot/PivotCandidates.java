package io.sextant.internal.filter.pivot;

import static io.sextant.internal.filter.pivot.DistanceCells.FINE;

import io.sextant.internal.cost.Costs;
import io.sextant.internal.filter.PivotRows;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Violations;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.CheckedCandidates;
import io.sextant.internal.search.QueryCache;
import io.sextant.internal.search.RejectedRows;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Searches the pivot table in rounds of growing reach, so that the nearest rows are found first and
 * can guide the rest. A round measures pivots for as long as each spares more than it costs, and
 * then offers the rows within reach in rising order of bound.
 */
final class PivotCandidates<T> implements CheckedCandidates<T> {
  /** With more rows than this, sweeping a column is quicker than going down a list. */
  private static final int MANY_ROWS = 512;

  /** How much of the running estimate of a pivot's yield is its latest result. */
  private static final double LATEST_WEIGHT = 0.2;

  private final PivotTable<T> table;
  private final DistanceCells cells;
  private final TableShape shape;
  private final QueryRanges<T> place;
  private final Sweeper sweeper;
  private final Survivors survivors;
  private final @Nullable RefinedRows refinedRows;

  private final RejectedRows rejected = new RejectedRows();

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
    place = new QueryRanges<>(table);
    sweeper = new Sweeper(table, place);
    survivors = new Survivors(table, place, sweeper);
    refinedRows =
        table.neighbours == null ? null : new RefinedRows(table.neighbours, table.store.size());
  }

  @Override
  public void share(QueryCache.Slot slot) {
    place.toPivots.share(slot);
  }

  @Override
  public void start(T query, int wanted) {
    this.query = query;
    this.wanted = wanted;
    place.start(query);
    survivors.clear();
    if (refinedRows != null) {
      refinedRows.clear();
    }
    reach = -1;

    offeredRows = 0;
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    this.cutoff = cutoff;
    int needed = cells.widestGap(cutoff);
    if (place.toPivots.hasOffer()) {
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
    for (int turn = place.toPivots.offer(batch); turn < place.toPivots.count(); turn++) {
      int pivot = place.toPivots.pivot(turn);
      if (table.pivotRows.rowOf(pivot) != PivotRows.NONE) {
        learn(table.pivotRows.rowOf(pivot), place.distance(pivot));
      }
    }
  }

  private void offerRows(int needed, CandidateBatch batch) {
    int most = refinedRows == null ? Scorer.MAX_WIDTH : 1;
    for (; offeredRows < survivors.size() && batch.size() < most; offeredRows++) {
      int row = survivors.row(offeredRows);
      int pivot = table.pivotRows.pivotOf(row);
      boolean settled =
          survivors.gap(offeredRows) > needed || (pivot >= 0 && place.isMeasured(pivot));
      if (settled || isRuledOutLately(row, needed)) {
        continue;
      }
      if (pivot >= 0 || (wanted == ONLY_COUNT && place.isWithin(row, cutoff))) {
        // These rows need no refining, and so go in a batch of their own kind.
        if (batch.size() == 0 && pivot >= 0) {
          place.distance(pivot);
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
        && (place.gap(row, needed) > needed || refinedRows.ruleOut(row, cutoff));
  }

  private void runRound(int needed) {
    if (reach < 0) {
      sweeper.start();
    }
    // A round ends with a whole cell, so that the sweeper can hold back what lies beyond. With a
    // fixed cut-off there are two: one for the query's own cell, in case it is there, and the rest.
    int grown = Math.ceilDiv(reach + 1, FINE) * 3 / 2 * FINE + FINE - 1;
    boolean last = (wanted <= 0 && reach >= 0) || grown >= Sweeper.FARTHEST * FINE;
    reach = last ? needed : Math.min(needed, grown);
    double radius = Math.min(cutoff, cells.bound(reach));
    // From an anchor this near, measuring a pivot would add next to nothing.
    boolean placed = place.anchors.nearest() <= radius / 16 && place.hasBorrowed();
    sweep(
        Math.min(reach / FINE, Sweeper.FARTHEST),
        Math.min(needed / FINE, Sweeper.FARTHEST),
        placed);
    survivors.gather(reach);
    if (!placed) {
      thin(radius);
    }
    if (wanted > 0) {
      survivors.sortByGap();
    }
    offeredRows = 0;
  }

  private void sweep(int within, int needed, boolean placed) {
    sweeper.open(within);
    int left = sweeper.count(within, needed);
    for (int futile = 0; left > MANY_ROWS && sweeper.canSweep() && futile < 3; ) {
      sweeper.sweepNext(!placed);
      int before = left;
      left = sweeper.count(within, needed);
      futile =
          shape.pays(before - left, Costs.PIVOT_SWEEP_BLOCK * sweeper.openBlocks())
              ? 0
              : futile + 1;
    }
  }

  private void thin(double radius) {
    int spare = Math.max(wanted, 1);
    // Of the rows that a pivot rules out, neighbours would have ruled out about half.
    double worth = refinedRows == null ? 1 : 0.5;
    double yield = (survivors.size() - spare) / 4.0;
    while (shape.pays(worth * yield, Costs.PIVOT_CHOICE + Costs.PIVOT_TEST_ROW * survivors.size())
        && survivors.size() > spare) {
      int pivot = survivors.mostPromising(1.5 * radius);
      if (pivot < 0) {
        return;
      }
      int removed = survivors.thinBy(pivot);
      // Hope is capped by what was just seen, so that a large start fades quickly.
      yield = Math.min(yield, 2.0 * removed + 4);
      yield += LATEST_WEIGHT * (removed - yield);
    }
  }

  @Override
  public double remainingBound() {
    if (place.toPivots.hasOffer()) {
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
      if (row != PivotRows.NONE && place.isMeasured(pivot)) {
        checkMeasuredPivots(row, place.distance(pivot));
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
    place.anchors.offer(row, distance);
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
    for (int turn = 0; turn < place.toPivots.count(); turn++) {
      int pivot = place.toPivots.pivot(turn);
      double side = place.distance(pivot);
      int cell = table.cell(row, pivot);
      if (cells.lowerBound(side, cell) > distance || cells.upperBound(side, cell) < distance) {
        checkTriangle(pivot, row, distance);
      }
    }
  }

  private double boundOf(int row) {
    return cells.bound(place.gap(row, Integer.MAX_VALUE));
  }

  private void learn(int row, double distance) {
    if (refinedRows != null) {
      refinedRows.add(row, distance);
    }
    if (refinedRows != null || (distance < cutoff && row == place.anchors.row(0))) {
      place.borrow(row, distance);
    }
  }

  @Override
  public boolean learnsFromMisses() {
    return refinedRows != null;
  }

  /** Throws for the pivot whose bound was false, unless rounding explains it. */
  private void findBrokenTriangle(int row, double distance) {
    for (int pivot = 0; pivot < table.pivots.count(); pivot++) {
      if (cells.bound(place.gapToCell(table.cell(row, pivot), pivot)) > distance) {
        checkTriangle(pivot, row, distance);
        if (place.anchors.size() > 0) {
          checkTriangle(pivot, place.anchors.row(0), place.anchors.nearest());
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
    if (cells.triangles().isBroken(place.distance(pivot), side, distance)) {
      T corner = table.pivots.objects().get(pivot);
      throw Violations.triangle(
          Objects.requireNonNull(query), corner, object, place.distance(pivot), side, distance);
    }
  }

  @Override
  public long takeCalls() {
    long calls = place.toPivots.takeCalls() + checkCalls;
    checkCalls = 0;
    return calls;
  }
}
