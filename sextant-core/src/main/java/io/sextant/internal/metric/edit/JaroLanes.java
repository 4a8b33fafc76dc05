package io.sextant.internal.metric.edit;

import io.sextant.internal.kernel.text.JaroKernels;
import io.sextant.internal.kernel.text.Words;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Numbers;

/**
 * Finds the same matches as {@link JaroMatches}, by SIMD, for a few texts of 1- or 2-byte symbols.
 */
final class JaroLanes {
  /** The time grows with the product of the lengths, so longer texts are quicker one by one. */
  static final int LONGEST = 4 * Long.SIZE;

  private static final JaroKernels KERNELS = JaroKernels.simd();
  private static final int LANES = KERNELS.lanes();

  private final Column column;
  private final int width;

  /**
   * For each word of the query and each symbol, the places that hold it. Symbol 0 is in no text,
   * and pads them. The length is a power of two, so that masking spares the checks of an index.
   */
  private final long[][] masks = new long[LONGEST / Long.SIZE][0];

  private final int maskCount;
  private final int[] query = new int[LONGEST];
  private int queryLength;

  // What the kernels work on, by word of the query.
  private final long[][] places = new long[masks.length][0];
  private final long[][] taken = new long[masks.length][LANES];
  private final long[] idle = new long[LONGEST * LANES];
  private final long[] windows = new long[LANES];

  private final long[] starts = new long[LANES];
  private final int[] lengths = new int[LANES];
  private final int[] outputs = new int[LANES];
  private final int[] matches = new int[LANES];
  private int queued;

  JaroLanes(Numbers symbols, int alphabetSize) {
    column = symbols.column();
    width = symbols.width();
    maskCount = width == 1 ? 1 << Byte.SIZE : Integer.highestOneBit(2 * alphabetSize - 1);
  }

  /** Takes a query that is not empty. */
  void bind(Symbols text) {
    for (int i = 0; i < queryLength; i++) {
      masks[i / Long.SIZE][query[i]] = 0;
    }
    queryLength = text.length;
    for (int word = 0; word < words(); word++) {
      if (masks[word].length == 0) {
        masks[word] = new long[maskCount];
        places[word] = new long[idle.length];
      }
    }
    for (int i = 0; i < queryLength; i++) {
      query[i] = text.values[i];
      masks[i / Long.SIZE][query[i]] |= query[i] == 0 ? 0 : 1L << i;
    }
  }

  private int words() {
    return (queryLength + Long.SIZE - 1) / Long.SIZE;
  }

  /**
   * Queues a text whose distance will go to the given place of the output, and returns whether the
   * lanes are now full.
   */
  boolean add(long start, int length, int output) {
    starts[queued] = start * width;
    lengths[queued] = length;
    outputs[queued++] = output;
    return queued == LANES;
  }

  /** Measures the queued texts, of which there is at least one. */
  void flush(double[] out) {
    int positions = JaroWinkler.LONGEST_PREFIX;
    for (int lane = 0; lane < queued; lane++) {
      int window = JaroMatches.window(queryLength, lengths[lane]);
      windows[lane] = window;
      matches[lane] = 0;
      // Later letters lie beyond the window of the query's last.
      positions = Math.max(positions, Math.min(lengths[lane], queryLength + window));
    }
    for (int word = 0; word < words(); word++) {
      match(word, positions);
    }
    for (int word = 0; word < words(); word++) {
      KERNELS.keepOutOfOrder(places[word], positions, idle, taken[word]);
    }
    for (int lane = 0; lane < queued; lane++) {
      out[outputs[lane]] = distance(lane);
    }
    queued = 0;
  }

  boolean isEmpty() {
    return queued == 0;
  }

  private void match(int word, int positions) {
    long[] used = taken[word];
    for (int lane = 0; lane < queued; lane++) {
      spread(masks[word], lane, positions * width, places[word]);
      used[lane] =
          Words.lowest(Math.clamp(windows[lane] + 1 - (long) word * Long.SIZE, 0, Long.SIZE));
    }
    KERNELS.match(word, places[word], positions, windows, idle, used);
    for (int lane = 0; lane < queued; lane++) {
      matches[lane] += Long.bitCount(used[lane]);
    }
  }

  /** Looks up the places of the letters in a text's first bytes. Those past its end get none. */
  private void spread(long[] bySymbol, int lane, int bytes, long[] out) {
    long start = starts[lane];
    int end = lengths[lane] * width;
    for (int from = 0, at = lane; from < bytes; from += Long.BYTES) {
      int halfBits = Math.min(Math.max(end - from, 0), Long.BYTES) * (Byte.SIZE / 2);
      // In two steps, since a shift by 64 does nothing.
      long eight = column.getLong(start + Math.min(from, end)) & ~(-1L << halfBits << halfBits);
      if (width == 1) {
        spreadFour(bySymbol, eight, Byte.SIZE, out, at);
        spreadFour(bySymbol, eight >>> Integer.SIZE, Byte.SIZE, out, at + 4 * LANES);
        at += 8 * LANES;
      } else {
        spreadFour(bySymbol, eight, Short.SIZE, out, at);
        at += 4 * LANES;
      }
    }
  }

  private static void spreadFour(long[] bySymbol, long four, int bits, long[] out, int at) {
    int last = bySymbol.length - 1;
    out[at] = bySymbol[(int) four & last];
    out[at + LANES] = bySymbol[(int) (four >>> bits) & last];
    out[at + 2 * LANES] = bySymbol[(int) (four >>> (2 * bits)) & last];
    out[at + 3 * LANES] = bySymbol[(int) (four >>> (3 * bits)) & last];
  }

  private double distance(int lane) {
    int outOfOrder = 0;
    for (int word = 0; word < words(); word++) {
      outOfOrder += Long.bitCount(taken[word][lane]);
    }
    long same = 0;
    for (int i = 0; i < JaroWinkler.LONGEST_PREFIX; i++) {
      same |= places[0][i * LANES + lane] & 1L << i;
    }
    int prefix = Long.numberOfTrailingZeros(~same);
    return JaroWinkler.of(queryLength, lengths[lane], matches[lane], outOfOrder / 2, prefix);
  }
}
