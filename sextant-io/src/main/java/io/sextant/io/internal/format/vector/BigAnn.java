package io.sextant.io.internal.format.vector;

import io.sextant.io.internal.format.Format;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * The formats of big-ann-benchmarks: the rows and columns as two int32, and then the numbers.
 *
 * @param code the NumPy type of the numbers
 */
public record BigAnn(String code) implements Format {

  @Override
  public Records<?> open(Input input, ReadOptions options) throws IOException {
    String file = input.name();
    long rows = Integer.toUnsignedLong(Vecs.toInt(input.read(Integer.BYTES)));
    int dimensions = StreamedVectors.dimensions(file, rows, Vecs.toInt(input.read(Integer.BYTES)));
    Element<?> element = Objects.requireNonNull(Element.of(code));
    int rowBytes = dimensions * element.bytes();
    input.noteCopier((again, out, records, removed) -> {
      ByteBuffer header =
          ByteBuffer.wrap(again.read(2 * Integer.BYTES)).order(ByteOrder.LITTLE_ENDIAN);
      out.write(header.putInt(0, records.size() - removed.cardinality()).array());
      Copier.ofFixedSize(rowBytes).copy(again, out, records, removed);
    });
    InputStream in = input.bytes();
    StreamedVectors.StoredRows blocks =
        StreamedVectors.counted(file, in, rows, StreamedVectors.rowsOf(file, in, rowBytes));
    return ArrayRecords.of(
        new StreamedVectors<>(file, element, ByteOrder.LITTLE_ENDIAN, dimensions, 0, blocks),
        options);
  }
}
