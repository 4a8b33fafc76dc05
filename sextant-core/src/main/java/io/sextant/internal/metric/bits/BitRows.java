package io.sextant.internal.metric.bits;

import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Bits;
import io.sextant.metric.InvalidObjectException;
import java.util.List;

/**
 * Packed bit strings of one width, each in whole words, end to end. Spare bits are zero.
 *
 * @param width the bits of a row, or 0 if there is no row to take it from
 */
record BitRows(Column column, int size, int width) {
  private static final int BUFFERED_WORDS = 1024;

  static BitRows pack(List<? extends Bits> items) {
    int width = items.isEmpty() ? 0 : items.getFirst().width();
    int words = Math.ceilDiv(width, Long.SIZE);
    Column column = Column.allocate((long) items.size() * words * Long.BYTES);
    long[] buffer = new long[BUFFERED_WORDS + words];
    int buffered = 0;
    for (int row = 0; row < items.size(); row++) {
      Bits bits = items.get(row);
      if (bits.width() != width) {
        throw mismatch(bits.width(), width).at("item", row);
      }
      for (int i = 0; i < words; i++) {
        buffer[buffered++] = bits.word(i);
      }
      if (buffered >= BUFFERED_WORDS || row == items.size() - 1) {
        column.write(((row + 1L) * words - buffered) * Long.BYTES, buffer, 0, buffered);
        buffered = 0;
      }
    }
    return new BitRows(column, items.size(), width);
  }

  static void checkWidths(Bits a, Bits b) {
    if (a.width() != b.width()) {
      throw mismatch(b.width(), a.width());
    }
  }

  private static InvalidObjectException mismatch(int width, int expected) {
    return new InvalidObjectException("has " + width + " bits where others have " + expected);
  }

  /** Returns the words of a row. */
  int words() {
    return (width + Long.SIZE - 1) >>> 6;
  }

  long rowBytes() {
    return (long) words() * Long.BYTES;
  }

  long word(int row, int index) {
    return column.getLong(row * rowBytes() + (long) index * Long.BYTES);
  }

  /** Copies a query's words, after checking its width. An empty store accepts any width. */
  void encode(Bits query, long[] out) {
    if (size > 0 && query.width() != width) {
      throw mismatch(query.width(), width);
    }
    for (int i = 0; i < words(); i++) {
      out[i] = query.word(i);
    }
  }

  /** Copies a row's words to the start of {@code out}. */
  void read(int row, long[] out) {
    for (int i = 0; i < words(); i++) {
      out[i] = word(row, i);
    }
  }

  /** Returns a row, by way of {@code buffer}, which has room for just its words. */
  Bits get(int row, long[] buffer) {
    read(row, buffer);
    return Bits.of(buffer, width);
  }

  BitRows select(int[] rows, Workers workers) {
    return new BitRows(column.select(rows, rowBytes(), workers), rows.length, width);
  }

  void save(Saver out) {
    out.writeColumn(column);
    out.writeInt(size);
    out.writeInt(width);
  }

  static BitRows open(Loader in) {
    BitRows rows =
        new BitRows(
            in.readColumn(), in.readInt(0, Integer.MAX_VALUE), in.readInt(0, Bits.MAX_WIDTH));
    in.require(rows.size * rows.rowBytes() <= rows.column.bytes(), "its bit strings end early");
    return rows;
  }
}
