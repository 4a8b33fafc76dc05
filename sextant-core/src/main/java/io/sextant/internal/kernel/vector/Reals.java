package io.sextant.internal.kernel.vector;

import io.sextant.internal.storage.Column;
import java.lang.foreign.MemorySegment;

/**
 * A column of numbers that kernels read as doubles.
 *
 * @param size the bytes of a number: a double's, a float's or a signed byte's
 * @param offset what to add to a byte
 */
public record Reals(Column column, int size, int offset) {
  /** Returns the {@code count} numbers from byte {@code at} on, for vector loads. */
  MemorySegment slice(long at, int count) {
    return column.slice(at, (long) count * size);
  }

  /** Returns number {@code i} of the row that starts at byte {@code at}. */
  double get(long at, int i) {
    long position = at + (long) i * size;
    return size == Double.BYTES
        ? column.getDouble(position)
        : size == Float.BYTES ? column.getFloat(position) : column.getByte(position) + offset;
  }
}
