package io.sextant.io.internal.format.vector;

import io.sextant.io.internal.format.Format;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Compression;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * The TEXMEX formats: each vector is its length as a little-endian int32, then its numbers.
 *
 * @param code the NumPy type of the numbers
 */
public record Vecs(String code) implements Format {

  @Override
  public Records<?> open(Input input, ReadOptions options) throws IOException {
    BufferedInputStream in = input.bytes();
    byte[] first = Compression.peek(in, Integer.BYTES);
    int dimensions =
        first.length < Integer.BYTES
            ? 1
            : StreamedVectors.dimensions(input.name(), 1, toInt(first));
    Element<?> element = Objects.requireNonNull(Element.of(code));
    int rowBytes = Integer.BYTES + dimensions * element.bytes();
    input.noteCopier(Copier.ofFixedSize(rowBytes));
    StreamedVectors.StoredRows blocks = rowsOf(input.name(), in, dimensions, rowBytes);
    return ArrayRecords.of(
        new StreamedVectors<>(
            input.name(), element, ByteOrder.LITTLE_ENDIAN, dimensions, Integer.BYTES, blocks),
        options);
  }

  private static StreamedVectors.StoredRows rowsOf(
      String file, InputStream in, int dimensions, int rowBytes) {
    return (first, count, out) -> {
      int read = in.readNBytes(out, 0, count * rowBytes);
      ByteBuffer rows = ByteBuffer.wrap(out).order(ByteOrder.LITTLE_ENDIAN);
      for (int at = 0; at + Integer.BYTES <= read; at += rowBytes) {
        if (rows.getInt(at) != dimensions) {
          throw InputErrors.atRow(
              file,
              first + at / rowBytes,
              ("the vector claims " + rows.getInt(at) + " numbers where the first has ")
                  + (dimensions + "; check `input_format`"));
        }
      }
      if (read % rowBytes != 0) {
        throw StreamedVectors.cutShort(file, first + read / rowBytes);
      }
      return read / rowBytes;
    };
  }

  static int toInt(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt();
  }
}
