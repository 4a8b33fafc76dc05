package io.sextant.embed;

import io.sextant.embed.ModelException.Problem;
import io.sextant.internal.storage.ObjectBytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * The header of a model file, which says what the file is and holds its body's checksum. The header
 * has a checksum of its own, so that a damaged version is not taken for a newer one.
 */
final class ModelEnvelope {
  /** The first byte is not text, and the last shows a change of line ends. */
  private static final byte[] MAGIC = {(byte) 0x89, 'S', 'X', 'T', 'M', 'D', 'L', '\n'};

  private static final int VERSION = 1;
  private static final int HEADER_BYTES = 28;
  private static final int CHECKED_BYTES = HEADER_BYTES - Integer.BYTES;
  private static final int LARGEST_BODY = 1 << 30;

  private ModelEnvelope() {}

  static void write(byte[] body, OutputStream out) throws IOException {
    if (body.length > LARGEST_BODY) {
      throw new IllegalArgumentException("the model is larger than the limit of 1 GiB");
    }
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
    header
        .put(MAGIC)
        .putInt(VERSION)
        .putLong(body.length)
        .putInt(ObjectBytes.checksum(body, body.length));
    header.putInt(ObjectBytes.checksum(header.array(), CHECKED_BYTES));
    out.write(header.array());
    out.write(body);
  }

  /** Returns the checked body. */
  static byte[] read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new ModelException(file, Problem.NOT_A_MODEL, "this is a folder, not a model.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file);
    }
  }

  static byte[] read(InputStream in, Path file) throws IOException {
    ByteBuffer header = checkedHeader(file, in.readNBytes(HEADER_BYTES));
    int version = header.getInt();
    long length = header.getLong();
    if (version > VERSION) {
      throw ModelException.tooNew(file, "format version " + version);
    } else if (version < 1 || length < 0 || length > LARGEST_BODY) {
      throw ModelException.corrupt(file, "its header is out of range");
    }
    // This takes memory only as bytes arrive, whatever the header claims.
    byte[] body = in.readNBytes((int) length);
    if (body.length < length) {
      throw ModelException.corrupt(file, "it is cut short");
    } else if (in.read() >= 0) {
      throw ModelException.corrupt(file, "it goes on past its end");
    } else if (header.getInt() != ObjectBytes.checksum(body, body.length)) {
      throw ModelException.corrupt(file, "its checksum does not match");
    }
    return body;
  }

  /** Returns the header, placed after the magic. */
  private static ByteBuffer checkedHeader(Path file, byte[] header) throws ModelException {
    if (!Arrays.equals(Arrays.copyOf(header, MAGIC.length), MAGIC)) {
      throw new ModelException(file, Problem.NOT_A_MODEL, "this is not a Sextant model.");
    } else if (header.length < HEADER_BYTES) {
      throw ModelException.corrupt(file, "it is cut short");
    }
    ByteBuffer fields = ByteBuffer.wrap(header).position(MAGIC.length);
    if (fields.getInt(CHECKED_BYTES) != ObjectBytes.checksum(header, CHECKED_BYTES)) {
      throw ModelException.corrupt(file, "its header's checksum does not match");
    }
    return fields;
  }
}
