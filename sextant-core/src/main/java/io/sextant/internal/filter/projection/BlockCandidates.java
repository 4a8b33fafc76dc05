package io.sextant.internal.filter.projection;

import io.sextant.internal.filter.PreparedQueries;
import io.sextant.internal.kernel.code.BlockKernels;
import io.sextant.internal.search.BatchedCandidates;
import io.sextant.internal.search.CandidateBatch;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Offers the rows that a pass over the blocks lists. All announced queries share one pass. */
final class BlockCandidates<T> implements BatchedCandidates<T> {
  /** How many times as many rows each further pass looks for. */
  private static final int GROWTH = 16;

  /** A list that fills within this many blocks holds a third of their rows. */
  private static final int DENSE_BLOCKS = 3 * BlockMatches.FULL / BlockKernels.ROWS;

  private final Sweep<T> sweep;
  private final PreparedQueries<T> announced = new PreparedQueries<>();
  private final BitSet offered = new BitSet();

  private final double[] radii;
  private int slots;
  private int slot;

  /** How often the queries in the slots have needed another pass. */
  private int shortfalls;

  /** The blocks before this are offered whole. */
  private int unfilteredTo;

  /** The block at which the queries in the slots began. */
  private int firstBlock;

  private double remainingBound;

  BlockCandidates(Sweep<T> sweep) {
    this.sweep = sweep;
    radii = new double[sweep.slots()];
  }

  @Override
  public int block() {
    return sweep.slots();
  }

  @Override
  public void announce(List<? extends T> queries, int wanted, double radius) {
    announceEach(queries, wanted, _ -> radius);
  }

  @Override
  public void announceEach(List<? extends T> queries, int wanted, ToDoubleFunction<T> radius) {
    slots = queries.size();
    firstBlock = 0;
    announced.set(queries);
    shortfalls = 0;
    sweep.set(queries);
    for (int each = 0; each < slots; each++) {
      radii[each] = radius.applyAsDouble(queries.get(each));
      sweep.list(each).startPass(Math.max(0, wanted), radii[each]);
    }
  }

  @Override
  public void start(T query, int wanted) {
    if (!announced.isNext(query)) {
      announce(List.of(query), wanted, Double.POSITIVE_INFINITY);
    }
    slot = announced.next();
    offered.clear();
    remainingBound = 0;
    unfilteredTo = 0;
  }

  /** A join asks in rising order of rows, so all slots can skip what the first one skips. */
  @Override
  public void narrow(int from, int to) {
    int needed =
        sweep.list(slot).isRanked() || !sweep.isInRowOrder() ? 0 : from / BlockKernels.ROWS;
    if (slot == 0 && needed > 0) {
      firstBlock = needed;
      for (int each = 0; each < slots; each++) {
        sweep.list(each).nextBlock = needed;
      }
    } else if (needed < firstBlock) {
      BlockMatches list = sweep.list(slot);
      list.startPass(list.wanted(), radii[slot]);
    }
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    BlockMatches list = sweep.list(slot);
    list.lower(cutoff);
    if (list.nextBlock < unfilteredTo) {
      int block = list.nextBlock++;
      batch.addAll(block * BlockKernels.ROWS, sweep.occupied(block), 0);
    } else if (list.nextBlock < sweep.blockCount && !list.isFull()) {
      sweep.advance(slot, slots);
    } else if (!list.isEmpty()) {
      skipIfDense(list);
      list.drain(offered, batch);
    } else if (list.covers(cutoff)) {
      return false;
    } else {
      passAgain(list, cutoff);
    }
    if (list.nextBlock == sweep.blockCount && list.isEmpty()) {
      remainingBound = Math.max(remainingBound, list.remainingBound());
    }
    return true;
  }

  /** Where a radius matches so many rows, refining them all is quicker than filtering first. */
  private void skipIfDense(BlockMatches list) {
    int passed = list.nextBlock - unfilteredTo;
    if (!list.isRanked() && list.isFull() && passed <= DENSE_BLOCKS && sweep.isInRowOrder()) {
      unfilteredTo = Math.min(sweep.blockCount, list.nextBlock + 4 * passed);
    }
  }

  private void passAgain(BlockMatches list, double cutoff) {
    int wanted = (int) Math.min(Integer.MAX_VALUE, (long) list.wanted() * GROWTH);
    // A known cut-off needs no guess, and makes this pass the last.
    list.startPass(Double.isFinite(cutoff) ? Integer.MAX_VALUE : wanted, cutoff);
    // If it happens often, a predicate rejects many ids or bounds are loose, for the later queries
    // too.
    if (++shortfalls > 1 + slot / 4) {
      for (int later = slot + 1; later < slots; later++) {
        sweep.list(later).startPass(wanted, radii[later]);
      }
      shortfalls = 0;
    }
  }

  @Override
  public double remainingBound() {
    return remainingBound;
  }
}
