package io.sextant.internal.metric.infix;

import io.sextant.internal.kernel.text.Strip;
import io.sextant.internal.kernel.text.StripKernels;
import io.sextant.internal.kernel.text.Words;
import io.sextant.internal.metric.edit.StripMasks;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.storage.Numbers;
import java.util.Arrays;

/**
 * The fewest edits from a query to any run, or any prefix, of some windows of text. Each lane takes
 * one window after another, 64 letters at a time.
 *
 * <p>The rows of the matrix are the text's letters, so the answer is the least cell of the last
 * column. The first column is all zeros where a run may start anywhere (Sellers, 1980). A strip
 * ends at a column from which on no cell can be within the limit (Ukkonen, 1985), so the time for a
 * letter of text grows with the limit and not with the query. Cells past that column are taken to
 * rise by one a step, which overstates them.
 */
final class InfixBand {
  private static final long EACH_BYTE = 0x0101010101010101L;

  /** The fewest columns between two tests of whether a strip can end. */
  private static final int FEWEST_COLUMNS = 8;

  private final boolean fromStart;
  private final StripMasks masks;
  private final StripKernels kernels;
  private final Strip strip;
  private final int lanes;

  // The windows that wait.
  private long[] starts = new long[16];
  private int[] lengths = new int[16];
  private int[] outputs = new int[16];
  private int queued;

  // Each lane's next letter, the letters left from there or 0 if it is idle, and its output.
  private final long[] next;
  private final int[] left;
  private final int[] output;

  private int columns;

  /** The column at which recent strips could end. */
  private int usual;

  /** Notes in the masks what a lane's text holds. */
  private interface Source {
    void mark(int lane, long from, int count);
  }

  InfixBand(boolean fromStart, StripMasks masks) {
    this.fromStart = fromStart;
    this.masks = masks;
    kernels = masks.kernels;
    strip = masks.strip;
    lanes = masks.lanes;
    next = new long[lanes];
    left = new int[lanes];
    output = new int[lanes];
  }

  int lanes() {
    return lanes;
  }

  void bind(Symbols query) {
    columns = query.length;
    masks.setColumns(query);
  }

  /** Returns the distance to {@code text}, or a lower bound above {@code limit}. */
  int distance(Symbols text, int limit) {
    int[] best = {Math.min(columns - 1, limit) + 1};
    add(0, text.length, 0);
    run((lane, from, count) -> masks.mark(lane, text.values, (int) from, count), best);
    return best[0];
  }

  /** Queues a window, whose distance will go to the given place of the output. */
  void add(long start, int length, int place) {
    if (queued == starts.length) {
      starts = Arrays.copyOf(starts, 2 * queued);
      lengths = Arrays.copyOf(lengths, 2 * queued);
      outputs = Arrays.copyOf(outputs, 2 * queued);
    }
    starts[queued] = start;
    lengths[queued] = length;
    outputs[queued++] = place;
  }

  /**
   * Lowers each place of {@code best}, which is at most the query's length, to the distance of its
   * nearest window.
   */
  void flush(Numbers symbols, int[] best) {
    run((lane, from, count) -> masks.mark(lane, symbols, from, count), best);
  }

  private void run(Source source, int[] best) {
    int taken = 0;
    int known = 0;
    while (true) {
      // No cell above the strip is within a lane's limit from this column on.
      int needed = 0;
      for (int lane = 0; lane < lanes; lane++) {
        int reach = left[lane] > 0 ? lastWithin(lane, known, best[output[lane]] - 1) : -1;
        while (reach < 0 && taken < queued) {
          reach = start(lane, taken++, known, best);
        }
        if (reach < 0) {
          left[lane] = 0;
        } else {
          needed = Math.max(needed, reach + 1);
          source.mark(lane, next[lane], Math.min(Strip.ROWS, left[lane]));
        }
      }
      if (needed == 0) {
        queued = 0;
        return;
      }
      known = computeStrip(needed, known, best);
      masks.clear();
      for (int lane = 0; lane < lanes; lane++) {
        if (known == columns && mayBeWithin(lane, columns, best)) {
          best[output[lane]] = Math.min(best[output[lane]], leastOfLastColumn(lane));
        }
        next[lane] += Strip.ROWS;
        left[lane] = Math.max(0, left[lane] - Strip.ROWS);
      }
    }
  }

  /** Gives a lane a window. Returns its limit, or -1 if the window cannot lower its output. */
  private int start(int lane, int window, int known, int[] best) {
    int limit = best[outputs[window]] - 1;
    if (limit < 0 || columns - lengths[window] > limit) {
      return -1;
    }
    next[lane] = starts[window];
    left[lane] = fromStart ? Math.min(lengths[window], columns + limit) : lengths[window];
    output[lane] = outputs[window];
    for (int column = 0; column <= known; column++) {
      strip.cells[column * lanes + lane] = column;
    }
    return limit;
  }

  /** Returns the last column whose cell in the last row is within the limit, or -1. */
  private int lastWithin(int lane, int known, int limit) {
    int column = known;
    while (column >= 0 && cell(lane, column) > limit) {
      // Neighbouring cells differ by at most 1.
      column -= cell(lane, column) - limit;
    }
    return Math.max(-1, column);
  }

  /** Computes at least {@code needed} columns and as many more as matter, and returns the last. */
  private int computeStrip(int needed, int known, int[] best) {
    int to = Math.min(columns, Math.max(needed + FEWEST_COLUMNS / 2, usual));
    strip.begin(0, fromStart);
    kernels.resume(strip, 1, known, to);
    int step = FEWEST_COLUMNS;
    for (; to < columns && anyMayBeWithin(to, best); step *= 2) {
      int from = to + 1;
      to += Math.min(step, columns - to);
      kernels.resume(strip, from, known, to);
    }
    // One more step shows that the guess was a little short. More show a real match.
    if (step == FEWEST_COLUMNS) {
      usual = Math.min(usual, to) - 1;
    } else if (step == 2 * FEWEST_COLUMNS) {
      usual = to;
    }
    return to;
  }

  private boolean anyMayBeWithin(int column, int[] best) {
    for (int lane = 0; lane < lanes; lane++) {
      if (mayBeWithin(lane, column, best)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns false if no cell of the last computed column is within the lane's limit. It sums the
   * column a byte at a time, as if each byte's falls came before its rises.
   */
  private boolean mayBeWithin(int lane, int column, int[] best) {
    if (left[lane] == 0) {
      return false;
    }
    int excess = top(lane, column) - (best[output[lane]] - 1);
    if (excess <= 0 || excess > Strip.ROWS) {
      return excess <= 0;
    }
    long falls = bitsByByte(strip.falls[lane] & rowsInUse(lane)) * EACH_BYTE;
    long rises = (bitsByByte(strip.rises[lane]) * EACH_BYTE) << Byte.SIZE;
    return ((falls + (0x80 - excess) * EACH_BYTE - rises) & (EACH_BYTE << 7)) != 0;
  }

  private static long bitsByByte(long word) {
    long pairs = word - ((word >>> 1) & 0x5555555555555555L);
    long fours = (pairs & 0x3333333333333333L) + ((pairs >>> 2) & 0x3333333333333333L);
    return (fours + (fours >>> 4)) & 0x0F0F0F0F0F0F0F0FL;
  }

  private int leastOfLastColumn(int lane) {
    long falls = strip.falls[lane] & rowsInUse(lane);
    return top(lane, columns) + Words.leastSum(strip.rises[lane], falls);
  }

  private long rowsInUse(int lane) {
    return Words.lowest(Math.min(Strip.ROWS, left[lane]));
  }

  /** Returns the cell above the last computed column. */
  private int top(int lane, int column) {
    return cell(lane, column) - Long.bitCount(strip.rises[lane]) + Long.bitCount(strip.falls[lane]);
  }

  private int cell(int lane, int column) {
    return (int) strip.cells[column * lanes + lane];
  }
}
