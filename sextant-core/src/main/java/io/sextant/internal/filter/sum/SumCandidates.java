package io.sextant.internal.filter.sum;

import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.sum.Splits.Split;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.search.RowSearcher;
import io.sextant.internal.search.SearchGoal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Offers the rows that each field finds within its share of a split. A fixed cut-off takes one
 * split. A search for the nearest takes ever costlier ones until one reaches past its cut-off.
 * Where no split does, or a scan of the sketches is quicker, the remaining rows go through that.
 */
final class SumCandidates<T> implements Candidates<T> {
  private static final int ENOUGH = 256;

  /** Each round may cost this many times the last, so that all the earlier ones add a third. */
  private static final double GROWTH = 4;

  private final SumFilter<T> filter;
  private final List<FieldSearch<?>> searches = new ArrayList<>();

  /** For each field, a distance that every needed row that has not been met has at least. */
  private final double[] floors;

  /** The shares of the current split, trimmed to the cut-off. */
  private final double[] shares;

  /** A bit for each row that a field has found, and those rows, by which it is cleared. */
  private final long[] met;

  private int[] metRows = new int[ENOUGH];
  private int metCount;

  private @Nullable SketchScan<T> sketchScan;
  private boolean sketching;

  private @Nullable T query;
  private @Nullable Splits splits;
  private @Nullable Split split;
  private double trimmedTo;
  private boolean ordered;
  private double roundNanos;
  private double reach;
  private int nextField;
  private int firstRow;
  private int nextRow;

  SumCandidates(SumFilter<T> filter) {
    this.filter = filter;
    filter.fields.forEach(field -> searches.add(new FieldSearch<>(field, searches.size())));
    floors = new double[searches.size()];
    shares = new double[floors.length];
    met = new long[Math.ceilDiv(filter.rows, Long.SIZE)];
  }

  @Override
  public void start(T query, int wanted) {
    for (int i = 0; i < metCount; i++) {
      met[metRows[i] >>> 6] = 0;
    }
    metCount = 0;
    this.query = query;
    splits = filter.splitsFor(query);
    ordered = wanted > 0;
    sketching = false;
    roundNanos = GROWTH * (FilterCosts.FIELD_QUERY + wanted * filter.rowNanos);
    reach = 0;
    if (splits != null) {
      System.arraycopy(splits.given, 0, floors, 0, floors.length);
      reach = splits.reach(floors);
    }
    nextField = floors.length;
    narrow(0, filter.rows);
  }

  @Override
  public void narrow(int from, int to) {
    firstRow = from;
    nextRow = from;
  }

  @Override
  public double remainingBound() {
    return reach;
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    while (batch.size() == 0 && reach <= cutoff) {
      Splits known = splits;
      if (known == null) {
        return offerTheRest(cutoff, batch);
      } else if (nextField == floors.length) {
        startRound(known, cutoff);
      } else {
        int field = nextField++;
        if (shares[field] > floors[field]) {
          searches.get(field).offer(known, cutoff, batch);
          floors[field] = shares[field];
          reach = known.reach(floors);
        }
      }
    }
    return batch.size() > 0;
  }

  private void startRound(Splits known, double cutoff) {
    Split next = known.covering(cutoff);
    if (ordered && (next == null || next.nanos() > roundNanos)) {
      next = known.affordable(reach, roundNanos);
    }
    if (next == null || next.nanos() > filter.sketchNanos(cutoff)) {
      splits = null;
      return;
    }
    roundNanos = GROWTH * Math.max(roundNanos, next.nanos());
    if (!next.equals(split) || cutoff != trimmedTo) {
      known.trim(next, cutoff, shares);
      split = next;
      trimmedTo = cutoff;
    }
    nextField = 0;
  }

  private boolean offerTheRest(double cutoff, CandidateBatch batch) {
    // The cut-off of a search for the nearest may fall far enough later.
    if (!sketching && filter.sketchNanos(cutoff) < Double.POSITIVE_INFINITY) {
      sketchScan = sketchScan != null ? sketchScan : new SketchScan<>(filter.sketches());
      sketchScan.start(Objects.requireNonNull(query));
      sketching = true;
    }
    if (sketching) {
      return offerSketched(Objects.requireNonNull(sketchScan), cutoff, batch);
    }
    while (nextRow < filter.rows && batch.size() < ENOUGH) {
      int count = Math.min(Long.SIZE - nextRow % Long.SIZE, filter.rows - nextRow);
      batch.addAll(nextRow, (~met[nextRow >>> 6] >>> nextRow) & (-1L >>> -count), reach);
      nextRow += count;
    }
    return batch.size() > 0;
  }

  private boolean offerSketched(SketchScan<T> scan, double cutoff, CandidateBatch batch) {
    double most = Splits.roundedUp(cutoff);
    while (nextRow < filter.rows && batch.size() < Scorer.MAX_WIDTH) {
      int count = Math.min(SketchScan.BLOCK, filter.rows - nextRow);
      double[] sums = scan.sums(nextRow, count);
      for (int i = 0, row = nextRow; i < count; i++, row++) {
        if (sums[i] <= most && (met[row >>> 6] >>> row & 1) == 0) {
          batch.add(row, Splits.roundedDown(sums[i]));
        }
      }
      nextRow += count;
    }
    return batch.size() > 0;
  }

  /** Marks a row, and returns whether it is new. */
  private boolean meet(int row) {
    long word = met[row >>> 6];
    if ((word >>> row & 1) != 0) {
      return false;
    }
    met[row >>> 6] = word | 1L << row;
    if (metCount == metRows.length) {
      metRows = Arrays.copyOf(metRows, 2 * metCount);
    }
    metRows[metCount++] = row;
    return true;
  }

  /** One field's searchers. */
  private final class FieldSearch<P> {
    private final SumFilter<T>.IndexedField<P> source;
    private final int field;
    private @Nullable FieldIndex<P> index;
    private @Nullable DoubleFunction<RowSearcher<P>> searchers;
    private SearchGoal goal = SearchGoal.EVERYTHING;

    FieldSearch(SumFilter<T>.IndexedField<P> source, int field) {
      this.source = source;
      this.field = field;
    }

    /** Offers the new rows whose value is nearer than the field's share. */
    void offer(Splits known, double cutoff, CandidateBatch batch) {
      if (index == null || searchers == null) {
        index = source.index();
        searchers = index.newSearchers();
      }
      BitSet missing = source.summand.missing();
      double ifMissing = source.summand.part().ifMissing();
      if (floors[field] <= ifMissing && ifMissing < shares[field]) {
        floors[field] = ifMissing;
        double bound = known.reach(floors);
        for (int row = missing.nextSetBit(firstRow); row >= 0; row = missing.nextSetBit(row + 1)) {
          offerRow(row, bound, cutoff, batch);
        }
      }
      double radius = Math.nextDown(shares[field]);
      if (goal.radius() != radius) {
        goal = SearchGoal.EVERYTHING.withRadius(radius);
      }
      RowIds ids = index.ids();
      P value = source.summand.part().getter().apply(Objects.requireNonNull(query));
      int from = source.leads && firstRow > 0 ? firstValue(ids, index.size()) : 0;
      // The split's own share picks the searcher: trimmed ones are too many for key tables.
      NeighbourRows near =
          searchers
              .apply(Math.nextDown(Objects.requireNonNull(split).shares()[field]))
              .neighbours(value, goal, from, index.size(), null, Integer.MAX_VALUE);
      for (int i = 0; i < near.size(); i++) {
        floors[field] = near.distance(i);
        double bound = known.reach(floors);
        long end = ids.start(near.row(i) + 1);
        for (long place = ids.start(near.row(i)); place < end; place++) {
          int row = (int) (source.leads ? place : ids.id(place));
          if (row >= firstRow && !missing.get(row)) {
            offerRow(row, bound, cutoff, batch);
          }
        }
      }
    }

    private void offerRow(int row, double bound, double cutoff, CandidateBatch batch) {
      // A row beyond the cut-off is marked too, since the floors will not hold for it.
      if (meet(row) && bound <= cutoff) {
        batch.add(row, bound);
      }
    }

    /** Returns the first value of the leading field that a needed row has. */
    private int firstValue(RowIds ids, int values) {
      int low = Math.max(0, firstRow - (filter.rows - values));
      for (int high = Math.min(values, firstRow); low < high; ) {
        int middle = (low + high + 1) >>> 1;
        if (ids.start(middle) <= firstRow) {
          low = middle;
        } else {
          high = middle - 1;
        }
      }
      return low;
    }
  }
}
