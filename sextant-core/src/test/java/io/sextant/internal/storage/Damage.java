package io.sextant.internal.storage;

import io.sextant.internal.storage.disk.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** What may befall a file. Each change makes a new file, since the old one may still be mapped. */
public final class Damage {
  /** The bytes of a block of a column. */
  public static final int BLOCK = Blocks.BYTES;

  private Damage() {}

  public static void replace(Path file, UnaryOperator<byte[]> change) throws IOException {
    byte[] changed = change.apply(Files.readAllBytes(file));
    Files.delete(file);
    Files.write(file, changed);
  }

  public static void flip(Path file, int at, int bit) throws IOException {
    edit(file, bytes -> bytes[at] ^= (byte) (1 << bit));
  }

  /** Gives a file the sound header of another release. */
  public static void setVersion(Path file, int version) throws IOException {
    edit(
        file,
        bytes -> {
          ByteBuffer header = ByteBuffer.wrap(bytes).order(Column.ORDER).putInt(8, version);
          header.putInt(60, ObjectBytes.checksum(bytes, 60));
        });
  }

  /** Returns a saved copy of a column in which every bit of a range is wrong. */
  public static Column savedCopy(Column column, Path file, int from, int to) throws IOException {
    IndexFile.write(Disk.SYSTEM, file, "TEST", saver -> saver.writeColumn(column));
    edit(
        file,
        bytes -> {
          for (int at = from; at < to; at++) {
            bytes[FileHeader.BYTES + at] ^= -1;
          }
        });
    return IndexFile.open(file, "TEST").read(Loader::readColumn);
  }

  private static void edit(Path file, Consumer<byte[]> change) throws IOException {
    replace(
        file,
        bytes -> {
          change.accept(bytes);
          return bytes;
        });
  }
}
