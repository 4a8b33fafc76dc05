package io.sextant.internal.metric.edit;

import io.sextant.internal.kernel.text.Words;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.storage.Numbers;

/**
 * Finds the same matches as {@link JaroMatches}, for a query of up to 128 letters. Its places are
 * the bits of two words, so that no branch depends on a letter.
 */
final class JaroBits {
  static final int LONGEST = 2 * Long.SIZE;

  private final Numbers texts;
  private final int symbolBits;
  private final int perWord;

  /** For each symbol, the low and then the high word of the query's places that hold it. */
  private final long[] masks;

  private final int[] query = new int[LONGEST];
  private int queryLength;

  /** The text's matched symbols, in order. */
  private final int[] matched = new int[LONGEST + 1];

  private long takenLow;
  private long takenHigh;

  JaroBits(Numbers texts, int alphabetSize) {
    this.texts = texts;
    symbolBits = texts.width() * Byte.SIZE;
    perWord = Long.BYTES / texts.width();
    masks = new long[2 * alphabetSize];
  }

  void bind(Symbols symbols) {
    for (int i = 0; i < queryLength; i++) {
      masks[2 * query[i] + i / Long.SIZE] = 0;
    }
    queryLength = symbols.length;
    for (int i = 0; i < queryLength; i++) {
      query[i] = symbols.values[i];
      masks[2 * query[i] + i / Long.SIZE] |= 1L << i;
    }
  }

  /** Returns the distance to the text at {@code start}, or a lower bound above {@code limit}. */
  double distance(long start, int length, int prefix, double limit) {
    int window = JaroMatches.window(queryLength, length);
    // Later letters lie beyond the window of the query's last.
    int end = Math.min(length, queryLength + window);
    int matches =
        queryLength <= Long.SIZE ? matchShort(start, end, window) : matchLong(start, end, window);
    double least = JaroWinkler.least(queryLength, length, matches, prefix);
    if (least > limit) {
      return least;
    }
    int outOfOrder =
        outOfOrder(takenLow, 0, 0) + outOfOrder(takenHigh, Long.SIZE, Long.bitCount(takenLow));
    return JaroWinkler.of(queryLength, length, matches, outOfOrder / 2, prefix);
  }

  private int matchShort(long start, int end, int window) {
    long near = Words.lowest(Math.min(window + 1, Long.SIZE));
    long taken = 0;
    for (int j = 0; j < end; ) {
      long symbols = texts.column().getLong((start + j) * texts.width());
      for (int stop = Math.min(end, j + perWord); j < stop; j++, symbols >>>= symbolBits) {
        int symbol = (int) (symbols & texts.mask());
        long free = masks[2 * symbol] & near & ~taken;
        // A symbol that finds no match is overwritten by the next.
        matched[Long.bitCount(taken)] = symbol;
        taken |= free & -free;
        near = near << 1 | (j - window) >>> 31;
      }
    }
    takenLow = taken;
    takenHigh = 0;
    return Long.bitCount(taken);
  }

  private int matchLong(long start, int end, int window) {
    // The first letters' windows end within the low word.
    int first = Math.clamp(Long.SIZE - window, 0, end);
    matchShort(start, first, window);
    long nearLow = -1L << Math.max(0, first - window);
    long nearHigh = Words.lowest(Math.clamp(first + window + 1L - Long.SIZE, 0, Long.SIZE));
    long low = takenLow;
    long high = 0;
    for (int j = first; j < end; ) {
      long symbols = texts.column().getLong((start + j) * texts.width());
      for (int stop = Math.min(end, j + perWord); j < stop; j++, symbols >>>= symbolBits) {
        int symbol = (int) (symbols & texts.mask());
        long freeLow = masks[2 * symbol] & nearLow & ~low;
        long ifLowIsFull = ~(freeLow | -freeLow) >> (Long.SIZE - 1);
        long freeHigh = masks[2 * symbol + 1] & nearHigh & ~high & ifLowIsFull;
        matched[Long.bitCount(low) + Long.bitCount(high)] = symbol;
        low |= freeLow & -freeLow;
        high |= freeHigh & -freeHigh;
        nearHigh = nearHigh << 1 | nearLow >>> (Long.SIZE - 1);
        nearLow = nearLow << 1 | (j - window) >>> 31;
      }
    }
    takenLow = low;
    takenHigh = high;
    return Long.bitCount(low) + Long.bitCount(high);
  }

  private int outOfOrder(long taken, int firstPlace, int firstMatch) {
    int count = 0;
    for (int match = firstMatch; taken != 0; taken &= taken - 1) {
      count += -(query[firstPlace + Long.numberOfTrailingZeros(taken)] ^ matched[match++]) >>> 31;
    }
    return count;
  }
}
