package io.sextant.internal.kernel.bits;

import static io.sextant.internal.kernel.Lanes.LONGS;
import static io.sextant.internal.kernel.bits.CountKernels.lowestPlane;
import static io.sextant.internal.storage.Column.ORDER;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.sextant.internal.storage.Column;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import jdk.incubator.vector.LongVector;

public final class SimdCountKernels implements CountKernels {
  public static final CountKernels INSTANCE = new SimdCountKernels();

  private SimdCountKernels() {}

  /** Carry-save adders, as in Harley and Seal's bit count, with four planes in registers. */
  @Override
  public void count(
      Column bitmaps, long[] starts, int used, int from, int to, long[] counts, int planes) {
    count(blocks(bitmaps, starts, used, from, to), starts, used, from, to, counts, planes);
  }

  private static void count(
      MemorySegment bits, long[] starts, int used, int from, int to, long[] counts, int planes) {
    for (int word = from * BLOCK_WORDS; word < to * BLOCK_WORDS; word += LONGS.length()) {
      long at = (long) word * Long.BYTES;
      int lowest = lowestPlane(word, planes);
      int spilled = lowest + MIN_PLANES * BLOCK_WORDS;
      int end = lowest + planes * BLOCK_WORDS;
      LongVector ones = LongVector.zero(LONGS);
      LongVector twos = ones;
      LongVector fours = ones;
      LongVector eights = ones;
      LongVector sixteen = ones;
      for (int high = spilled; high < end; high += BLOCK_WORDS) {
        ones.intoArray(counts, high);
      }
      for (int i = 0; i < used; i += GROUP) {
        LongVector a = LongVector.fromMemorySegment(LONGS, bits, starts[i] + at, ORDER);
        LongVector b = LongVector.fromMemorySegment(LONGS, bits, starts[i + 1] + at, ORDER);
        LongVector c = LongVector.fromMemorySegment(LONGS, bits, starts[i + 2] + at, ORDER);
        LongVector d = LongVector.fromMemorySegment(LONGS, bits, starts[i + 3] + at, ORDER);
        LongVector firstTwo = carry(a, b, ones);
        ones = sum(a, b, ones);
        LongVector secondTwo = carry(c, d, ones);
        ones = sum(c, d, ones);
        LongVector four = carry(firstTwo, secondTwo, twos);
        twos = sum(firstTwo, secondTwo, twos);
        LongVector eight = fours.and(four);
        fours = fours.lanewise(XOR, four);
        sixteen = sixteen.or(eights.and(eight));
        eights = eights.lanewise(XOR, eight);
        // Four planes overflow at most once in 16 bitmaps, so the rest need carry only that often.
        if (((i + GROUP) & 15) == 0 || i + GROUP == used) {
          for (int high = spilled; high < end; high += BLOCK_WORDS) {
            LongVector plane = LongVector.fromArray(LONGS, counts, high);
            plane.lanewise(XOR, sixteen).intoArray(counts, high);
            sixteen = sixteen.and(plane);
          }
          sixteen = LongVector.zero(LONGS);
        }
      }
      ones.intoArray(counts, lowest);
      twos.intoArray(counts, lowest + BLOCK_WORDS);
      fours.intoArray(counts, lowest + 2 * BLOCK_WORDS);
      eights.intoArray(counts, lowest + 3 * BLOCK_WORDS);
    }
  }

  /**
   * Counts down from the allowance with the same adders: a row is ruled out when its count
   * underflows.
   */
  @Override
  public void fewMisses(
      Column bitmaps, long[] starts, int used, int from, int to, int allowed, long[] out) {
    fewMisses(blocks(bitmaps, starts, used, from, to), starts, used, from, to, allowed, out);
  }

  private static void fewMisses(
      MemorySegment bits, long[] starts, int used, int from, int to, int allowed, long[] out) {
    LongVector all = LongVector.broadcast(LONGS, -1);
    LongVector allowedOnes = LongVector.broadcast(LONGS, -(allowed & 1));
    LongVector allowedTwos = LongVector.broadcast(LONGS, -(allowed >> 1));
    for (int word = 0; word < (to - from) * BLOCK_WORDS; word += LONGS.length()) {
      long at = ((long) from * BLOCK_WORDS + word) * Long.BYTES;
      LongVector ones = allowedOnes;
      LongVector twos = allowedTwos;
      LongVector alive = all;
      for (int i = 0; i < used; i += GROUP) {
        LongVector a = LongVector.fromMemorySegment(LONGS, bits, starts[i] + at, ORDER);
        LongVector b = LongVector.fromMemorySegment(LONGS, bits, starts[i + 1] + at, ORDER);
        LongVector c = LongVector.fromMemorySegment(LONGS, bits, starts[i + 2] + at, ORDER);
        LongVector d = LongVector.fromMemorySegment(LONGS, bits, starts[i + 3] + at, ORDER);
        LongVector firstTwo = carry(a, b, ones);
        ones = sum(a, b, ones);
        LongVector secondTwo = carry(c, d, ones);
        ones = sum(c, d, ones);
        alive = alive.and(carry(firstTwo, secondTwo, twos));
        twos = sum(firstTwo, secondTwo, twos);
      }
      alive.intoArray(out, word);
    }
  }

  /**
   * Each group adds its hits to the allowance and takes away 8. So the three upper planes count
   * down whenever the three lower ones do not carry. The adders are written out, because the JIT
   * stops inlining helpers in a method of this size, and then boxes their vectors.
   */
  @Override
  public void someMisses(
      Column bitmaps, long[] starts, int used, int fromRow, int toRow, int allowed, long[] out) {
    MemorySegment bits =
        blocks(bitmaps, starts, used, fromRow / BLOCK_ROWS, Math.ceilDiv(toRow, BLOCK_ROWS));
    someMisses(bits, starts, used, fromRow, toRow, allowed, out);
  }

  private static void someMisses(
      MemorySegment bits,
      long[] starts,
      int used,
      int fromRow,
      int toRow,
      int allowed,
      long[] out) {
    int origin = fromRow / BLOCK_ROWS * BLOCK_WORDS;
    int end = Math.ceilDiv(toRow, Long.SIZE);
    for (int word = (fromRow / Long.SIZE) & -LONGS.length(); word < end; word += LONGS.length()) {
      long at = (long) word * Long.BYTES;
      LongVector ones = LongVector.broadcast(LONGS, -(allowed & 1));
      LongVector twos = LongVector.broadcast(LONGS, -((allowed >> 1) & 1));
      LongVector fours = LongVector.broadcast(LONGS, -((allowed >> 2) & 1));
      LongVector eights = LongVector.broadcast(LONGS, -((allowed >> 3) & 1));
      LongVector sixteens = LongVector.broadcast(LONGS, -((allowed >> 4) & 1));
      LongVector thirtyTwos = LongVector.broadcast(LONGS, -((allowed >> 5) & 1));
      LongVector alive = LongVector.broadcast(LONGS, -1);
      for (int i = 0; i < used; i += WIDE_GROUP) {
        LongVector a = LongVector.fromMemorySegment(LONGS, bits, starts[i] + at, ORDER);
        LongVector b = LongVector.fromMemorySegment(LONGS, bits, starts[i + 1] + at, ORDER);
        LongVector odd = a.lanewise(XOR, b);
        LongVector firstTwo = a.and(b).or(odd.and(ones));
        ones = ones.lanewise(XOR, odd);
        a = LongVector.fromMemorySegment(LONGS, bits, starts[i + 2] + at, ORDER);
        b = LongVector.fromMemorySegment(LONGS, bits, starts[i + 3] + at, ORDER);
        odd = a.lanewise(XOR, b);
        LongVector secondTwo = a.and(b).or(odd.and(ones));
        ones = ones.lanewise(XOR, odd);
        odd = firstTwo.lanewise(XOR, secondTwo);
        LongVector firstFour = firstTwo.and(secondTwo).or(odd.and(twos));
        twos = twos.lanewise(XOR, odd);
        a = LongVector.fromMemorySegment(LONGS, bits, starts[i + 4] + at, ORDER);
        b = LongVector.fromMemorySegment(LONGS, bits, starts[i + 5] + at, ORDER);
        odd = a.lanewise(XOR, b);
        firstTwo = a.and(b).or(odd.and(ones));
        ones = ones.lanewise(XOR, odd);
        a = LongVector.fromMemorySegment(LONGS, bits, starts[i + 6] + at, ORDER);
        b = LongVector.fromMemorySegment(LONGS, bits, starts[i + 7] + at, ORDER);
        odd = a.lanewise(XOR, b);
        secondTwo = a.and(b).or(odd.and(ones));
        ones = ones.lanewise(XOR, odd);
        odd = firstTwo.lanewise(XOR, secondTwo);
        LongVector secondFour = firstTwo.and(secondTwo).or(odd.and(twos));
        twos = twos.lanewise(XOR, odd);
        odd = firstFour.lanewise(XOR, secondFour);
        LongVector paid = firstFour.and(secondFour).or(odd.and(fours));
        fours = fours.lanewise(XOR, odd);
        // The upper planes add all ones and the carry, which is to subtract 1 unless it is set.
        LongVector next = eights.or(paid);
        eights = eights.lanewise(XOR, paid).not();
        paid = sixteens.or(next);
        sixteens = sixteens.lanewise(XOR, next).not();
        alive = alive.and(thirtyTwos.or(paid));
        thirtyTwos = thirtyTwos.lanewise(XOR, paid).not();
        // Keep this test simple: with a second condition the JIT boxed the vectors.
        if (alive.eq(0).allTrue()) {
          break;
        }
      }
      alive.intoArray(out, word - origin);
    }
  }

  /** Called apart from the loops, which are at the limit of what the JIT will inline into. */
  private static MemorySegment blocks(Column bitmaps, long[] starts, int used, int from, int to) {
    long blockBytes = BLOCK_ROWS / Byte.SIZE;
    return bitmaps.gather(starts, used, from * blockBytes, (to - from) * blockBytes);
  }

  private static LongVector sum(LongVector a, LongVector b, LongVector c) {
    return a.lanewise(XOR, b).lanewise(XOR, c);
  }

  private static LongVector carry(LongVector a, LongVector b, LongVector c) {
    return a.and(b).or(a.lanewise(XOR, b).and(c));
  }

  /** Compares from the lowest bit up, a plane at a time, so that each loop is straight. */
  @Override
  public void atLeast(long[] counts, int planes, int from, int to, int least, long[] out) {
    int words = (to - from) * BLOCK_WORDS;
    Arrays.fill(out, 0, words, -1L);
    // Below the lowest set bit of the threshold, any count is enough.
    for (int plane = Integer.numberOfTrailingZeros(least); plane < planes; plane++) {
      long optional = ((least >>> plane) & 1) - 1L;
      comparePlane(counts, (from * planes + plane) * BLOCK_WORDS, planes, optional, out, words);
    }
  }

  private static void comparePlane(
      long[] counts, int first, int planes, long optional, long[] out, int words) {
    LongVector either = LongVector.broadcast(LONGS, optional);
    for (int word = 0; word < words; word += LONGS.length()) {
      LongVector bits = LongVector.fromArray(LONGS, counts, first + lowestPlane(word, planes));
      LongVector enough = LongVector.fromArray(LONGS, out, word);
      enough.and(bits).or(enough.or(bits).and(either)).intoArray(out, word);
    }
  }

  @Override
  public long nonEmpty(long[] words, int from) {
    long empty = 0;
    for (int i = 0; i < Long.SIZE; i += LONGS.length()) {
      empty |= LongVector.fromArray(LONGS, words, from + i).eq(0).toLong() << i;
    }
    return ~empty;
  }
}
