package io.sextant.io.internal.format.vector;

import io.sextant.io.InputException;
import io.sextant.io.internal.format.Format;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Compression;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** The TEXMEX formats: each vector is its length as a little-endian int32, then its numbers. */
public final class Vecs implements Format {
  private final String code;

  /** Creates the format whose numbers have the NumPy type {@code code}. */
  public Vecs(String code) {
    this.code = code;
  }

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
    return ArrayRecords.of(
        new StreamedVectors<>(
            input.name(),
            element,
            ByteOrder.LITTLE_ENDIAN,
            dimensions,
            Integer.BYTES,
            (firstRow, count, out) -> {
              int read = in.readNBytes(out, 0, count * rowBytes);
              ByteBuffer rows = ByteBuffer.wrap(out).order(ByteOrder.LITTLE_ENDIAN);
              for (int at = 0; at + Integer.BYTES <= read; at += rowBytes) {
                if (rows.getInt(at) != dimensions) {
                  throw new InputException(
                      InputErrors.place(input.name(), firstRow + at / rowBytes),
                      ("the vector claims " + rows.getInt(at) + " numbers where the first has ")
                          + (dimensions + "; check `input_format`"));
                }
              }
              if (read % rowBytes != 0) {
                throw StreamedVectors.cutShort(input.name(), firstRow + read / rowBytes);
              }
              return read / rowBytes;
            }),
        options);
  }

  static int toInt(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt();
  }
}
