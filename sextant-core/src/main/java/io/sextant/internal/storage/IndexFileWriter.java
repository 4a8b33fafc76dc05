package io.sextant.internal.storage;

import io.sextant.internal.storage.disk.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** Lays out one file: the header, each column and its checksums, the values, the fingerprint. */
final class IndexFileWriter {
  private static final int BUFFER_BYTES = 1 << 20;

  private final Disk.Output output;
  private final Saver saver;
  private final byte[] values;
  private final FileHeader header;
  private final byte[] buffer;
  private int buffered;

  /** Not a CRC-32C, which is the same for all bytes that are followed by their own CRC-32C. */
  private final CRC32 fingerprint = new CRC32();

  IndexFileWriter(Disk.Output output, String kind, Saver saver) {
    this.output = output;
    this.saver = saver;
    values = saver.values();
    long length = saver.columnsEnd() + values.length + Integer.BYTES;
    header =
        new FileHeader(kind, length, values.length, ObjectBytes.checksum(values, values.length));
    buffer = new byte[(int) Math.min(BUFFER_BYTES, length)];
  }

  IndexFile.Stamp write() throws IOException {
    append(header.toBytes(), FileHeader.BYTES);
    byte[] block = new byte[Blocks.COVERED_BYTES];
    for (Column column : saver.columns()) {
      append(column, block);
    }
    append(values, values.length);
    IndexFile.Stamp stamp = new IndexFile.Stamp(header.length(), (int) fingerprint.getValue());
    byte[] end = new byte[Integer.BYTES];
    ByteBuffer.wrap(end).order(Column.ORDER).putInt(stamp.fingerprint());
    append(end, end.length);
    output.write(buffer, buffered);
    output.sync();
    return stamp;
  }

  private void append(Column column, byte[] block) throws IOException {
    byte[] table = new byte[Blocks.count(column.bytes()) * Integer.BYTES];
    ByteBuffer checksums = ByteBuffer.wrap(table).order(Column.ORDER);
    for (long at = 0; at < column.bytes(); at += Blocks.BYTES) {
      int covered = (int) Math.min(block.length, column.bytes() - at);
      column.read(at, block, covered);
      checksums.putInt(ObjectBytes.checksum(block, covered));
      append(block, Math.min(covered, Blocks.BYTES));
    }
    padAfter(column.bytes());
    append(table, table.length);
    padAfter(table.length);
  }

  private void padAfter(long bytes) throws IOException {
    append(new byte[Column.CACHE_LINE], (int) (Blocks.padded(bytes) - bytes));
  }

  private void append(byte[] bytes, int count) throws IOException {
    fingerprint.update(bytes, 0, count);
    for (int from = 0; from < count; ) {
      if (buffered == buffer.length) {
        output.write(buffer, buffered);
        buffered = 0;
      }
      int some = Math.min(count - from, buffer.length - buffered);
      System.arraycopy(bytes, from, buffer, buffered, some);
      buffered += some;
      from += some;
    }
  }
}
