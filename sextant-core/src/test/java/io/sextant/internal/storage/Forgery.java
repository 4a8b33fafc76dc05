package io.sextant.internal.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;

/** Changes a file of an index and mends its checksums, so that the change reaches the readers. */
public final class Forgery {
  /** The bytes of one change: its kind, two for its place, and four for its value. */
  private static final int CHANGE_BYTES = 7;

  private final byte[] sound;
  private final FileHeader header;
  private final int valuesStart;
  private final int valuesEnd;

  /** Each column's length, by its position. */
  private final Map<Integer, Integer> columns = new TreeMap<>();

  public Forgery(Path file) throws IOException {
    sound = Files.readAllBytes(file);
    header = FileHeader.parse(file, sound);
    valuesEnd = sound.length - Integer.BYTES;
    valuesStart = valuesEnd - header.valueBytes();
    // The values have no tags, so a column is two longs that lead to a block and its checksum.
    ByteBuffer bytes = ByteBuffer.wrap(sound).order(Column.ORDER);
    for (int at = valuesStart; at + 2 * Long.BYTES <= valuesEnd; at++) {
      long position = bytes.getLong(at);
      long length = bytes.getLong(at + Long.BYTES);
      if (position >= FileHeader.BYTES
          && position < valuesStart
          && length >= Column.CACHE_LINE
          && length < valuesStart - position
          && blockChecksum(sound, (int) position, (int) length, 0)
              == bytes.getInt((int) (position + Blocks.padded(length)))) {
        columns.put((int) position, (int) length);
      }
    }
  }

  public byte[] sound() {
    return sound;
  }

  /** Returns the file with the changes that {@code changes} spells, in values or in columns. */
  public byte[] with(ByteBuffer changes) {
    byte[] forged = sound.clone();
    while (changes.remaining() >= CHANGE_BYTES) {
      int kind = changes.get();
      int from = (kind & 1) == 0 || columns.isEmpty() ? valuesStart : FileHeader.BYTES;
      int at = from + changes.getChar() % (valuesEnd - from);
      int value = changes.getInt();
      for (int i = 0; i < ((kind & 2) == 0 ? 1 : Integer.BYTES) && at + i < valuesEnd; i++) {
        forged[at + i] = (byte) (value >>> (i * Byte.SIZE));
      }
    }
    return resealed(forged);
  }

  private byte[] resealed(byte[] forged) {
    ByteBuffer bytes = ByteBuffer.wrap(forged).order(Column.ORDER);
    columns.forEach((position, length) -> {
      for (int block = 0; block < Blocks.count(length); block++) {
        bytes.putInt(
            position + (int) Blocks.padded(length) + block * Integer.BYTES,
            blockChecksum(forged, position, length, block));
      }
    });
    int checksum = checksum(forged, valuesStart, valuesEnd);
    bytes.put(
        0, new FileHeader(header.kind(), forged.length, header.valueBytes(), checksum).toBytes());
    // Opening compares the other files' fingerprints with the commit, and not with their bytes.
    if (header.kind().equals("CMMT")) {
      CRC32 fingerprint = new CRC32();
      fingerprint.update(forged, 0, valuesEnd);
      bytes.putInt(valuesEnd, (int) fingerprint.getValue());
    }
    return forged;
  }

  private static int blockChecksum(byte[] file, int position, int length, int block) {
    int start = block * Blocks.BYTES;
    return checksum(
        file, position + start, position + Math.min(length, start + Blocks.COVERED_BYTES));
  }

  private static int checksum(byte[] file, int from, int to) {
    return ObjectBytes.checksum(Arrays.copyOfRange(file, from, to), to - from);
  }
}
