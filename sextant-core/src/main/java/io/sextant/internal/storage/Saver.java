package io.sextant.internal.storage;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Gathers what {@link IndexFile#write} puts in a file. A {@link Loader} reads it back in the same
 * order.
 *
 * <p>Values and arrays are all read when the file is opened, so whatever grows with the rows must
 * be a column. Columns are not copied, and one that is written twice is stored once.
 */
public final class Saver {
  private final List<Column> columns = new ArrayList<>();
  private final IdentityHashMap<Column, Long> positions = new IdentityHashMap<>();
  private long columnsEnd = FileHeader.BYTES;
  private ByteBuffer values = ByteBuffer.allocate(1024).order(Column.ORDER);

  Saver() {}

  public void writeBoolean(boolean value) {
    reserve(1).put((byte) (value ? 1 : 0));
  }

  public void writeInt(int value) {
    reserve(Integer.BYTES).putInt(value);
  }

  public void writeLong(long value) {
    reserve(Long.BYTES).putLong(value);
  }

  public void writeDouble(double value) {
    reserve(Double.BYTES).putDouble(value);
  }

  /** Writes UTF-16 units, which unlike UTF-8 keep every Java string as it is. */
  public void writeString(String value) {
    array(value.length(), Character.BYTES).asCharBuffer().put(value);
  }

  public void writeStrings(List<String> strings) {
    writeInt(strings.size());
    strings.forEach(this::writeString);
  }

  public void writeBytes(byte[] array) {
    array(array.length, 1).put(array);
  }

  public void writeInts(int[] array) {
    array(array.length, Integer.BYTES).asIntBuffer().put(array);
  }

  public void writeFloats(float[] array) {
    array(array.length, Float.BYTES).asFloatBuffer().put(array);
  }

  public void writeDoubles(double[] array) {
    array(array.length, Double.BYTES).asDoubleBuffer().put(array);
  }

  public void writeColumn(Column column) {
    if (positions.putIfAbsent(column, columnsEnd) == null) {
      columns.add(column);
      columnsEnd += Blocks.storedBytes(column.bytes());
    }
    writeLong(positions.getOrDefault(column, 0L));
    writeLong(column.bytes());
  }

  public void writeNumbers(Numbers numbers) {
    writeInt(numbers.width());
    writeColumn(numbers.column());
  }

  public void writeSequences(Sequences rows) {
    writeInt(rows.size());
    writeNumbers(rows.starts());
    writeColumn(rows.runs());
    writeNumbers(rows.values());
  }

  /** Makes a part of what {@code body} writes to this saver. A reader may skip a part unread. */
  public void writePart(String tag, int version, Runnable body) {
    writeString(tag);
    writeInt(version);
    writeInt(0);
    int start = values.position();
    body.run();
    values.putInt(start - Integer.BYTES, values.position() - start);
  }

  List<Column> columns() {
    return columns;
  }

  long columnsEnd() {
    return columnsEnd;
  }

  byte[] values() {
    byte[] written = new byte[values.position()];
    values.get(0, written);
    return written;
  }

  /** Writes an array's length, and returns the place for its elements. */
  private ByteBuffer array(int length, int elementBytes) {
    writeInt(length);
    int bytes = Math.multiplyExact(length, elementBytes);
    int start = reserve(bytes).position();
    return values.position(start + bytes).slice(start, bytes).order(Column.ORDER);
  }

  private ByteBuffer reserve(int bytes) {
    if (values.remaining() < bytes) {
      int needed = Math.addExact(values.position(), bytes);
      ByteBuffer larger = ByteBuffer.allocate(Math.max(needed, 2 * values.capacity()));
      values = larger.order(Column.ORDER).put(values.flip());
    }
    return values;
  }
}
