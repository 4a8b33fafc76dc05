package io.sextant.internal.filter.infix;

import io.sextant.internal.kernel.text.Words;
import io.sextant.internal.metric.Infixes;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import java.util.Arrays;

/**
 * Walks the trie, least bound first. A node carries the column of the edit matrix after its prefix,
 * as the rows at which that rises and falls (Myers, 1999), and the distance of the nearest prefix
 * so far. No longer prefix is nearer than the column's least cell.
 *
 * <p>Of a longer query only the first 64 letters are read, whose distance bounds the whole one.
 */
final class TrieCandidates<T> implements Candidates<T> {
  private static final int BATCH = 256;
  private static final int NODES_PER_CALL = 4096;

  /** The longs of a waiting node: its number, depth and best distance; its rises; its falls. */
  private static final int ENTRY = 3;

  private static final int DEPTH_SHIFT = 32;
  private static final int BEST_SHIFT = 48;

  private final Trie<T> trie;
  private final Infixes.Reader<T> reader;
  private final long[] matches;

  /** For each bound, a stack of the nodes that wait. */
  private final long[][] stacks = new long[Long.SIZE + 1][0];

  private final int[] heights = new int[Long.SIZE + 1];
  private int bound;
  private int letters;
  private long rows;

  /** Whether a bound that can rise no further is the distance. */
  private boolean whole;

  // The rows that are being offered, and whether the current bound is their distance.
  private int nextRow;
  private int endRow;
  private boolean measured;

  /** Rows of small leaves, which wait to fill the scorer's lanes. */
  private final int[] unmeasured = new int[2 * BATCH];

  private int unmeasuredCount;

  TrieCandidates(Trie<T> trie) {
    this.trie = trie;
    reader = trie.infixes().newReader();
    matches = new long[trie.infixes().kinds()];
  }

  @Override
  public void start(T query, int wanted) {
    reader.bind(query);
    reader.matches(matches);
    whole = reader.queryLength() <= Long.SIZE;
    letters = Math.min(reader.queryLength(), Long.SIZE);
    rows = Words.lowest(letters);
    Arrays.fill(heights, 0);
    bound = 0;
    nextRow = 0;
    endRow = 0;
    unmeasuredCount = 0;
    push(0, 0, 0, letters, rows, 0);
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    for (int step = 0; bound <= Math.min(letters, cutoff); step++) {
      if (step == NODES_PER_CALL || batch.size() >= BATCH) {
        return true;
      } else if (nextRow < endRow && measured) {
        while (nextRow < endRow && batch.size() < BATCH) {
          batch.addMeasured(nextRow++, bound);
        }
      } else if (nextRow < endRow && unmeasuredCount < BATCH) {
        while (nextRow < endRow && unmeasuredCount < BATCH) {
          unmeasured[unmeasuredCount++] = nextRow++;
        }
      } else if (heights[bound] > 0 && unmeasuredCount < BATCH) {
        visit((int) Math.min(letters, cutoff));
      } else if (batch.size() > 0) {
        // These rows may lower the cut-off, and cannot share a batch with unmeasured ones.
        return true;
      } else if (unmeasuredCount > 0) {
        while (unmeasuredCount > 0) {
          batch.add(unmeasured[--unmeasuredCount], bound);
        }
        return true;
      } else {
        bound++;
      }
    }
    return false;
  }

  /** Takes a node of the least bound, and either queues its children or starts on its rows. */
  private void visit(int limit) {
    long[] stack = stacks[bound];
    heights[bound] -= ENTRY;
    int at = heights[bound];
    int node = (int) stack[at];
    int depth = (short) (stack[at] >>> DEPTH_SHIFT) + 1;
    int best = (int) (stack[at] >>> BEST_SHIFT);
    long rise = stack[at + 1];
    long fall = stack[at + 2];
    int first = trie.firstChild(node);
    int end = trie.firstChild(node + 1);
    if (best == bound || first == end) {
      nextRow = trie.firstRow(node);
      endRow = trie.endRow(node);
      measured = whole && best == bound;
      return;
    }
    for (int child = first; child < end; child++) {
      int symbol = trie.symbol(child);
      if (symbol == Trie.END) {
        if (best <= limit) {
          push(best, child, depth, best, 0, 0);
        }
        continue;
      }
      long match = matches[symbol];
      long level = (((match & rise) + rise) ^ rise) | match | fall;
      long acrossRise = ((fall | ~(level | rise)) << 1) | 1;
      long rises = (((level & rise) << 1) | ~(level | acrossRise)) & rows;
      long falls = acrossRise & level & rows;
      int nearest = Math.min(best, depth + Long.bitCount(rises) - Long.bitCount(falls));
      int least = Math.min(nearest, depth + Words.leastSum(rises, falls));
      if (least <= limit) {
        push(least, child, depth, nearest, rises, falls);
      }
    }
  }

  private void push(int least, int node, int depth, int best, long rises, long falls) {
    int at = heights[least];
    if (at == stacks[least].length) {
      stacks[least] = Arrays.copyOf(stacks[least], Math.max(64 * ENTRY, 2 * at));
    }
    long[] stack = stacks[least];
    stack[at] = (long) best << BEST_SHIFT | (long) depth << DEPTH_SHIFT | node;
    stack[at + 1] = rises;
    stack[at + 2] = falls;
    heights[least] = at + ENTRY;
  }

  @Override
  public double remainingBound() {
    return bound;
  }
}
