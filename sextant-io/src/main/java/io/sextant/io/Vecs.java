package io.sextant.io;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** The TEXMEX formats: each vector is its length as a little-endian int32, then its numbers. */
final class Vecs {
  private Vecs() {}

  /** Opens a file whose numbers have the NumPy type {@code code}. */
  static Records<?> open(Input input, String code) throws IOException {
    BufferedInputStream in = input.bytes();
    byte[] first = Compression.peek(in, Integer.BYTES);
    int dimensions =
        first.length < Integer.BYTES
            ? 1
            : BinaryRecords.checkDimensions(input.name(), toInt(first));
    Element<?> element = Objects.requireNonNull(Element.of(code));
    input.noteCopier(Copier.ofFixedSize(Integer.BYTES + dimensions * element.bytes()));
    return new BinaryRecords<>(
        input.name(),
        element,
        ByteOrder.LITTLE_ENDIAN,
        dimensions,
        (row, out) -> {
          byte[] length = in.readNBytes(Integer.BYTES);
          if (length.length == 0) {
            return false;
          }
          if (length.length == Integer.BYTES && toInt(length) != dimensions) {
            throw new InputException(
                BinaryRecords.place(input.name(), row),
                "the vector claims "
                    + toInt(length)
                    + " numbers where the first has "
                    + dimensions
                    + "; check --input-format");
          }
          BinaryRecords.readFully(in, out);
          return true;
        });
  }

  private static int toInt(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt();
  }
}
