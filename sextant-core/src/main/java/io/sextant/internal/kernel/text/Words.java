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

  /** Returns a word whose lowest {@code count} bits are set, for a count from 0 to 64. */
  public static long lowest(int count) {
    return count == Long.SIZE ? -1 : (1L << count) - 1;
  }
}
