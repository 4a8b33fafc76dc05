package io.sextant.internal.kernel.text;

public final class PlainEditKernels implements EditKernels {
  public static final EditKernels INSTANCE = new PlainEditKernels();

  private PlainEditKernels() {}

  @Override
  public void columns(
      EditRule rule,
      byte[] matches,
      int bytes,
      int positions,
      long rows,
      byte[] rises,
      byte[] falls) {
    for (int word = 0; word < bytes; word += Long.BYTES) {
      if (rule == EditRule.INDEL) {
        indel(matches, word, positions * STRIDE, rows, rises, falls);
      } else {
        edits(rule, matches, word, positions * STRIDE, rows, rises, falls);
      }
    }
  }

  private static void indel(
      byte[] matches, int first, int end, long rows, byte[] rises, byte[] falls) {
    long rise = rows;
    for (int at = first; at < end; at += STRIDE) {
      long paired = Words.get(matches, at) & rise;
      rise = ((rise + paired) | (rise ^ paired)) & rows;
      Words.set(rises, at, rise);
      Words.set(falls, at, rise ^ rows);
    }
  }

  private static void edits(
      EditRule rule, byte[] matches, int first, int end, long rows, byte[] rises, byte[] falls) {
    boolean swaps = rule.swaps();
    long gaps = rule.gaps();
    long firstRows = rows & ~(rows << 1);
    long rise = rows;
    long fall = 0;
    long level = 0;
    long lastMatch = 0;
    long begun = 0;
    for (int at = first; at < end; at += STRIDE) {
      long match = Words.get(matches, at) & rows;
      long free = match;
      if (swaps) {
        long below = PlainStripKernels.alongRises((match & ~level) << 1, rise & gaps);
        free |= (below & lastMatch) | (begun & (match << 1));
      }
      level = (PlainStripKernels.alongRises(free, rise) | fall) & rows;
      long acrossRise = ((fall | (rows ^ (level | rise))) << 1) | firstRows;
      rise = (((level & rise) << 1) | ~(level | acrossRise)) & rows;
      fall = acrossRise & level;
      begun = ((match & ~(level << 1)) | (begun & acrossRise)) & gaps;
      lastMatch = match;
      Words.set(rises, at, rise);
      Words.set(falls, at, fall);
    }
  }

  @Override
  public void jaro(
      byte[] matches, int bytes, int positions, long rows, long near, int window, byte[] taken) {
    long firstRows = rows & ~(rows << 1);
    for (int word = 0; word < bytes; word += Long.BYTES) {
      long inWindow = near;
      long used = 0;
      for (int position = 0; position < positions; position++) {
        long free = Words.get(matches, word + position * STRIDE) & inWindow & ~used;
        used |= free & ((free ^ rows) + firstRows);
        Words.set(taken, word + position * STRIDE, used);
        inWindow = ((inWindow << 1) | (position < window ? firstRows : 0)) & rows;
      }
    }
  }
}
