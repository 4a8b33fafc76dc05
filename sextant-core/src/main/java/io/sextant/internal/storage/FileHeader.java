package io.sextant.internal.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sextant.storage.IndexException;
import io.sextant.storage.IndexException.Problem;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * The first bytes of every file of an index.
 *
 * @param kind four ASCII letters that say what the file is for
 * @param length the bytes of the whole file
 */
record FileHeader(String kind, long length, int valueBytes, int valuesChecksum) {
  static final int BYTES = 64;
  static final int VERSION = 1;

  private static final byte[] MAGIC = "\211SXTIDX\n".getBytes(ISO_8859_1);
  private static final int KIND_BYTES = 4;
  private static final int CHECKSUM_AT = BYTES - Integer.BYTES;

  FileHeader {
    if (kind.length() != KIND_BYTES) {
      throw new IllegalArgumentException("A kind has four letters: " + kind);
    }
  }

  byte[] toBytes() {
    byte[] bytes = new byte[BYTES];
    ByteBuffer out = ByteBuffer.wrap(bytes).order(Column.ORDER);
    out.put(MAGIC).putInt(VERSION).put(kind.getBytes(ISO_8859_1));
    out.putLong(length).putInt(valueBytes).putInt(valuesChecksum);
    out.putInt(CHECKSUM_AT, ObjectBytes.checksum(bytes, CHECKSUM_AT));
    return bytes;
  }

  /** Reads the start of a file, which may be too short for a header. */
  static FileHeader parse(Path file, byte[] bytes) throws IndexException {
    int shown = Math.min(bytes.length, MAGIC.length);
    if (!Arrays.equals(bytes, 0, shown, MAGIC, 0, shown)) {
      throw new IndexException(
          file, Problem.NOT_AN_INDEX, "not a file of a Sextant index, or its start is corrupt.");
    }
    if (bytes.length < BYTES) {
      throw Refusals.corrupt(file, "the file is cut short");
    }
    ByteBuffer in = ByteBuffer.wrap(bytes).order(Column.ORDER).position(MAGIC.length);
    boolean sound = in.getInt(CHECKSUM_AT) == ObjectBytes.checksum(bytes, CHECKSUM_AT);
    int version = in.getInt();
    if (version > VERSION) {
      // A later format may keep its checksum elsewhere.
      String doubt = sound ? "" : " (unless it is corrupt)";
      throw Refusals.tooNew(file, "format version " + version + doubt);
    }
    if (!sound) {
      throw Refusals.corrupt(file, "the header fails its checksum");
    }
    if (version < VERSION) {
      throw new IndexException(
          file,
          Problem.TOO_OLD,
          "the index has format version " + version + ", which is too old. Build it again.");
    }
    byte[] kind = new byte[KIND_BYTES];
    in.get(kind);
    return new FileHeader(new String(kind, ISO_8859_1), in.getLong(), in.getInt(), in.getInt());
  }
}
