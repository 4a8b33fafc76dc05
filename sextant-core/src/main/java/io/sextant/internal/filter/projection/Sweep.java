package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.BlockKernels.ROWS;

import io.sextant.internal.embed.Projection;
import java.util.List;

/** One thread's pass over a filter's blocks of rows, which the queries in its slots share. */
abstract class Sweep<T> {
  /** About the products between two chances to cancel. */
  private static final long STRIDE = 1 << 26;

  final int blockCount;

  /** The slots that take part in the current pass, in rising order. */
  final int[] active;

  int activeCount;

  private final Projection projection;
  private final int dimensions;
  private final int rows;
  private final BlockMatches[] lists;

  Sweep(Projection projection, int dimensions, int rows, int slots) {
    this.projection = projection;
    this.dimensions = dimensions;
    this.rows = rows;
    blockCount = Math.ceilDiv(rows, ROWS);
    lists = new BlockMatches[slots];
    active = new int[slots];
  }

  /** Puts the queries in the first slots. */
  abstract void set(List<? extends T> queries);

  /** Returns the products that a query takes for one block. */
  abstract long productsPerBlock();

  /**
   * Lists each active query's near rows in one block.
   *
   * @param turn the block, or if {@code ranked} its place in any one order
   * @param ranked whether the queries want the nearest rows
   */
  abstract void visit(int turn, boolean ranked);

  /** Returns whether each block holds the rows that its number says. */
  boolean isInRowOrder() {
    return true;
  }

  final int slots() {
    return lists.length;
  }

  /** Returns the list of a slot that may not have been used yet. */
  final BlockMatches open(int slot) {
    if (lists[slot] == null) {
      lists[slot] = new BlockMatches(projection, dimensions);
    }
    return lists[slot];
  }

  final BlockMatches list(int slot) {
    return lists[slot];
  }

  /** Returns a bit for each row that a block really has. */
  final long occupied(int block) {
    return -1L >>> (ROWS - Math.min(ROWS, rows - block * ROWS));
  }

  /**
   * Advances the query in {@code first}, and those before {@code end} that are at the same block.
   */
  final void advance(int first, int end) {
    int turn = lists[first].nextBlock;
    boolean ranked = lists[first].isRanked();
    activeCount = 0;
    for (int slot = first; slot < end; slot++) {
      BlockMatches list = lists[slot];
      if (list.nextBlock == turn && list.isRanked() == ranked && !list.isFull()) {
        active[activeCount++] = slot;
      }
    }
    long stride = Math.ceilDiv(STRIDE, productsPerBlock() * activeCount);
    int last = (int) Math.min(blockCount, turn + stride);
    for (; turn < last && !lists[first].isFull(); turn++) {
      visit(turn, ranked);
      dropFullLists();
    }
  }

  private void dropFullLists() {
    int kept = 0;
    for (int i = 0; i < activeCount; i++) {
      BlockMatches list = lists[active[i]];
      list.nextBlock++;
      if (!list.isFull()) {
        active[kept++] = active[i];
      }
    }
    activeCount = kept;
  }
}
