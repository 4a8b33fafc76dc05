package io.sextant.internal.metric.edit;

import io.sextant.internal.kernel.text.EditRule;
import io.sextant.internal.kernel.text.Strip;
import io.sextant.internal.kernel.text.StripKernels;
import io.sextant.internal.kernel.text.Words;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.storage.Numbers;
import java.util.Arrays;

/**
 * Edit distances from a query to texts of any length, a few texts at once and 64 of their letters
 * at a time.
 *
 * <p>Only a band of diagonals is computed (Ukkonen, 1985). A cell matters only if its value, plus
 * its distance from the diagonal on which the matrix ends, is within the limit. Values never fall
 * along a diagonal, so the band narrows from strip to strip, and a text is given up when it closes.
 * Cells outside it are taken to rise by one a step, which overstates them and so cannot make a path
 * look too cheap.
 */
public final class EditBand {
  private static final int MOST_PREFETCHED = 2048;

  private final EditRule rule;
  private final StripKernels kernels;
  private final int lanes;
  private final Strip strip;
  private final StripMasks masks;
  private final Lane[] texts;

  private int columns;
  private int queued;

  @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the reads that prefetch.
  private int fetched;

  /** The state of a text that is being measured. Diagonals are numbered by column less row. */
  private static final class Lane {
    long start;
    int length;
    int limit;
    int output;
    int left;
    int right;

    /** The distance or a bound above the limit, or -1 while that is not known. */
    int result;
  }

  /** Notes in the masks where a lane's text holds each symbol, among the given rows. */
  private interface Source {
    void mark(int lane, int from, int count);
  }

  public EditBand(EditRule rule, StripMasks masks) {
    this.rule = rule;
    this.masks = masks;
    kernels = masks.kernels;
    lanes = masks.lanes;
    strip = masks.strip;
    texts = new Lane[lanes];
    Arrays.setAll(texts, _ -> new Lane());
  }

  public void bind(Symbols query) {
    columns = query.length;
    masks.setColumns(query);
    if (rule.swaps() && strip.swaps.length < strip.cells.length) {
      strip.swaps = new long[strip.cells.length];
    }
  }

  /** Returns the distance to {@code text}, or a lower bound above {@code limit}. */
  public int distance(Symbols text, int limit) {
    add(0, text.length, limit, 0);
    run((lane, from, count) -> masks.mark(lane, text.values, from, count));
    return texts[0].result;
  }

  /**
   * Queues a text whose result will go to the given place of the output, and returns whether the
   * lanes are now full.
   */
  public boolean add(long start, int length, int limit, int output) {
    Lane text = texts[queued++];
    int goal = columns - length;
    text.start = start;
    text.length = length;
    text.output = output;
    text.limit =
        Math.min(limit, rule == EditRule.INDEL ? columns + length : Math.max(columns, length));
    int spare = (text.limit - Math.abs(goal)) / 2;
    text.left = Math.min(0, goal) - spare;
    text.right = Math.max(0, goal) + spare;
    text.result = Math.abs(goal) > limit || columns == 0 || length == 0 ? Math.abs(goal) : -1;
    return queued == lanes;
  }

  /** Measures the queued texts, which lie in {@code symbols}. */
  public void flush(Numbers symbols, double[] out) {
    int measured = queued;
    // Prefetch so that cache misses overlap. Most texts are given up within 8 letters an edit.
    for (int lane = 0; lane < measured; lane++) {
      Lane text = texts[lane];
      long letters = Math.min(text.length, Math.min(8L * text.limit + 1, MOST_PREFETCHED));
      fetched += symbols.column().touch(text.start * symbols.width(), letters * symbols.width());
    }
    run((lane, from, count) -> masks.mark(lane, symbols, texts[lane].start + from, count));
    for (int lane = 0; lane < measured; lane++) {
      out[texts[lane].output] = texts[lane].result;
    }
  }

  private void run(Source source) {
    Arrays.fill(strip.cells, 0, lanes, 0);
    int known = 0;
    for (int top = 0; ; top += Strip.ROWS) {
      int left = Integer.MAX_VALUE;
      int right = Integer.MIN_VALUE;
      for (int lane = 0; lane < queued; lane++) {
        Lane text = texts[lane];
        if (text.result < 0) {
          left = Math.min(left, text.left);
          right = Math.max(right, text.right);
          source.mark(lane, top, Math.min(Strip.ROWS, text.length - top));
        }
      }
      if (left > right) {
        queued = 0;
        return;
      }
      // One more diagonal on each side, since that is where the letters of a swap meet.
      int to = (int) Math.min(columns, (long) top + Strip.ROWS + right + 1);
      if (rule.swaps() && to > known) {
        Arrays.fill(strip.swaps, (known + 1) * lanes, (to + 1) * lanes, 0);
      }
      kernels.advance(rule, strip, Math.max(1, top + left), known, to);
      known = to;
      masks.clear();
      for (int lane = 0; lane < queued; lane++) {
        if (texts[lane].result < 0) {
          review(lane, top + Strip.ROWS);
        }
      }
    }
  }

  /** Ends a text, or narrows its band, by the strip's last row. */
  private void review(int lane, int row) {
    Lane text = texts[lane];
    if (row >= text.length) {
      long past = ~Words.lowest(Strip.ROWS - (row - text.length));
      int growth =
          Long.bitCount(strip.rises[lane] & past) - Long.bitCount(strip.falls[lane] & past);
      text.result = Math.min(cell(lane, columns) - growth, text.limit + 1);
      return;
    }
    int goal = row + columns - text.length;
    if (excess(lane, Math.max(0, goal), goal) > 0) {
      text.result = text.limit + 1;
      return;
    }
    // The excess changes by at most 2 a column, so half of it can be skipped unseen.
    int last = Math.min(columns, row + text.right);
    for (int round = 0; round < 3; round++) {
      if (row + text.left >= 0) {
        text.left += (excess(lane, row + text.left, goal) + 1) / 2;
      }
      last -= (excess(lane, last, goal) + 1) / 2;
    }
    text.right = last - row;
  }

  /** Returns by how much every path through a cell of the last row passes the limit, or 0. */
  private int excess(int lane, int column, int goal) {
    return Math.max(0, cell(lane, column) + Math.abs(column - goal) - texts[lane].limit);
  }

  private int cell(int lane, int column) {
    return (int) strip.cells[column * lanes + lane];
  }
}
