package io.sextant.internal.kernel.bits;

import static io.sextant.internal.kernel.bits.CountKernels.lowestPlane;

import io.sextant.internal.storage.Column;
import java.util.Arrays;

public final class PlainCountKernels implements CountKernels {
  public static final CountKernels INSTANCE = new PlainCountKernels();

  private PlainCountKernels() {}

  @Override
  public void count(
      Column bitmaps, long[] starts, int used, int from, int to, long[] counts, int planes) {
    Arrays.fill(counts, from * planes * BLOCK_WORDS, to * planes * BLOCK_WORDS, 0);
    for (int word = from * BLOCK_WORDS; word < to * BLOCK_WORDS; word++) {
      int lowest = lowestPlane(word, planes);
      for (int i = 0; i < used; i++) {
        long carry = bitmaps.getLong(starts[i] + (long) word * Long.BYTES);
        for (int at = lowest; carry != 0; at += BLOCK_WORDS) {
          long plane = counts[at];
          counts[at] = plane ^ carry;
          carry &= plane;
        }
      }
    }
  }

  @Override
  public void atLeast(long[] counts, int planes, int from, int to, int least, long[] out) {
    for (int word = from * BLOCK_WORDS; word < to * BLOCK_WORDS; word++) {
      long enough = -1;
      for (int plane = 0; plane < planes; plane++) {
        long bits = counts[lowestPlane(word, planes) + plane * BLOCK_WORDS];
        enough = ((least >>> plane) & 1) != 0 ? enough & bits : enough | bits;
      }
      out[word - from * BLOCK_WORDS] = enough;
    }
  }

  @Override
  public void fewMisses(
      Column bitmaps, long[] starts, int used, int from, int to, int allowed, long[] out) {
    someMisses(bitmaps, starts, used, from * BLOCK_ROWS, to * BLOCK_ROWS, allowed, out);
  }

  @Override
  public void someMisses(
      Column bitmaps, long[] starts, int used, int fromRow, int toRow, int allowed, long[] out) {
    long[] misses = new long[Integer.SIZE - Integer.numberOfLeadingZeros(allowed)];
    int origin = fromRow / BLOCK_ROWS * BLOCK_WORDS;
    for (int word = fromRow / Long.SIZE; word < Math.ceilDiv(toRow, Long.SIZE); word++) {
      // The planes of a count that starts so that one miss too many overflows.
      for (int plane = 0; plane < misses.length; plane++) {
        misses[plane] = ((allowed >> plane) & 1) - 1L;
      }
      long alive = -1;
      for (int i = 0; i < used && alive != 0; i++) {
        long carry = ~bitmaps.getLong(starts[i] + (long) word * Long.BYTES);
        for (int plane = 0; plane < misses.length; plane++) {
          misses[plane] ^= carry;
          carry &= ~misses[plane];
        }
        alive &= ~carry;
      }
      out[word - origin] = alive;
    }
  }

  @Override
  public long nonEmpty(long[] words, int from) {
    long found = 0;
    for (int i = 0; i < Long.SIZE; i++) {
      found |= words[from + i] != 0 ? 1L << i : 0;
    }
    return found;
  }
}
