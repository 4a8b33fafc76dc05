package io.sextant.internal.kernel.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Helpers for 64-bit words, which lie little-endian at any byte of an array. */
public final class Words {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long get(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void set(byte[] bytes, int at, long value) {
    LONGS.set(bytes, at, value);
  }

  /**
   * Returns the least sum that is reached from the lowest bit up, where each of {@code rises} adds
   * 1 and each of {@code falls} takes 1 away. It is at most 0.
   */
  public static int leastSum(long rises, long falls) {
    int least = 0;
    for (long ends = falls & ~(falls >>> 1); ends != 0; ends &= ends - 1) {
      long upTo = ends ^ (ends - 1);
      least = Math.min(least, Long.bitCount(rises & upTo) - Long.bitCount(falls & upTo));
    }
    return least;
  }

  /** Returns a word whose lowest {@code count} bits are set, for a count from 0 to 64. */
  public static long lowest(int count) {
    return count == Long.SIZE ? -1 : (1L << count) - 1;
  }
}
