package io.sextant.internal.kernel.text;

import io.sextant.internal.storage.Column;

final class PlainStripKernels implements StripKernels {
  static final StripKernels INSTANCE = new PlainStripKernels();

  private PlainStripKernels() {}

  /** Extends each seed down through the rises that start at it, and one row past them. */
  static long alongRises(long seeds, long rise) {
    return (((seeds & rise) + rise) ^ rise) | seeds;
  }

  @Override
  public int lanes() {
    return 1;
  }

  @Override
  public void advance(EditRule rule, Strip strip, int from, int known, int to) {
    if (rule == EditRule.INDEL) {
      indel(strip, from, known, to);
    } else {
      strip.begin(from - 1, true);
      edits(rule, strip, from, known, to);
    }
  }

  @Override
  public void resume(Strip strip, int from, int known, int to) {
    edits(EditRule.LEVENSHTEIN, strip, from, known, to);
  }

  private static void indel(Strip strip, int from, int known, int to) {
    long[] cells = strip.cells;
    long corner = cells[from - 1];
    cells[from - 1] += Strip.ROWS;
    long rise = -1;
    for (int column = from; column <= to; column++) {
      long fallIn = column <= known ? (cells[column] - corner) >>> 63 : 0;
      corner = cells[column];
      long paired = strip.masks[strip.columns[column]] & rise;
      long sum = rise + paired + fallIn;
      cells[column] = cells[column - 1] + 1 - 2 * ((paired | (rise & ~sum)) >>> 63);
      rise = sum | (rise ^ paired);
    }
    strip.rises[0] = rise;
    strip.falls[0] = ~rise;
  }

  private static void edits(EditRule rule, Strip strip, int from, int known, int to) {
    boolean swaps = rule.swaps();
    long gaps = rule.gaps();
    long[] cells = strip.cells;
    long corner = strip.corners[0];
    long cell = cells[from - 1];
    long rise = strip.rises[0];
    long fall = strip.falls[0];
    long level = -1;
    long lastMatch = 0;
    long begun = 0;
    for (int column = from; column <= to; column++) {
      long step = column <= known ? cells[column] - corner : 1;
      corner = cells[column];
      long fallIn = step >>> 63;
      long match = strip.masks[strip.columns[column]];
      long free = match | fallIn;
      // Bit 0 is a swap that comes down the column, bit 1 a match, and bit 2 a cell not level.
      long border = 0;
      long leaving = 0;
      if (swaps) {
        border = strip.swaps[column];
        long seeds = match & ~level;
        long below = alongRises((seeds << 1) | (border & 1), rise & gaps);
        free |= (below & lastMatch) | (begun & ((match << 1) | ((border >>> 1) & 1)));
        leaving = seeds | (below & rise & gaps);
      }
      level = alongRises(free, rise) | fall;
      long up = fall | ~(level | rise);
      long down = level & rise;
      long acrossRise = (up << 1) | (-step >>> 63);
      rise = (down << 1) | fallIn | ~(level | acrossRise);
      fall = acrossRise & level;
      cell += (up >>> 63) - (down >>> 63);
      cells[column] = cell;
      if (swaps) {
        begun = ((match & ((~level << 1) | (border >>> 2))) | (begun & acrossRise)) & gaps;
        lastMatch = match;
        strip.swaps[column] = (leaving >>> 63) | ((match >>> 63) << 1) | ((~level >>> 63) << 2);
      }
    }
    strip.rises[0] = rise;
    strip.falls[0] = fall;
    strip.corners[0] = corner;
  }

  @Override
  public int fewSymbols() {
    return 1;
  }

  @Override
  public void find(Column text, long at, int[] symbols, int count, Strip strip, int lane) {
    for (int i = 0; i < count; i++) {
      long rows = 0;
      for (int row = 0; row < Strip.ROWS; row++) {
        rows |= text.getByte(at + row) == (byte) symbols[i] ? 1L << row : 0;
      }
      strip.masks[symbols[i]] = rows;
    }
  }
}
