package io.sextant.io.internal.format.vector;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.io.internal.tabular.Row;
import io.sextant.metric.DataType;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Vectors of one length and number type, from a format that supplies each one's bytes. */
public class BinaryRecords<T> implements Records<T> {
  interface Filler {
    /**
     * Puts the bytes of vector number {@code row} in {@code out}, or returns false at the end.
     *
     * @throws EOFException if the file ends too soon
     */
    boolean fill(long row, byte[] out) throws IOException;
  }

  private final String file;
  private final Element<T> element;
  private final int dimensions;
  private final ByteBuffer buffer;
  private final Filler filler;
  private long row = -1;
  private @Nullable String metric;

  BinaryRecords(String file, Element<T> element, ByteOrder order, int dimensions, Filler filler) {
    this.file = file;
    this.element = element;
    this.dimensions = dimensions;
    this.buffer = ByteBuffer.allocate(dimensions * element.bytes()).order(order);
    this.filler = filler;
  }

  public static int checkDimensions(String file, long claimed) throws InputException {
    if (claimed < 1 || claimed > Limits.COLUMNS) {
      throw new InputException(
          file,
          "it claims vectors of "
              + claimed
              + " numbers, but 1 to "
              + Limits.COLUMNS
              + " are allowed; check `input_format`");
    }
    return (int) claimed;
  }

  public static void readFully(InputStream in, byte[] out) throws IOException {
    if (in.readNBytes(out, 0, out.length) < out.length) {
      throw new EOFException();
    }
  }

  /** Returns the vectors as the rows of a table, from which fields can take their columns. */
  public Row.Cursor asRows() {
    return () -> {
      if (!next()) {
        return null;
      }
      double[] values = doubles();
      if (!Arrays.stream(values).allMatch(Double::isFinite)) {
        throw new InputException(InputErrors.place(file, row), "the record holds NaN or infinity");
      }
      return new Row(0, Arrays.stream(values).mapToObj(NumberText::format).toList());
    };
  }

  /** Returns the vector that the cursor is on. */
  public double[] doubles() throws InputException {
    double[] values = new double[dimensions];
    element.type().toDoubles(object(), values);
    return values;
  }

  public void noteMetric(@Nullable String name) {
    metric = name;
  }

  @Override
  public @Nullable String metric() {
    return metric;
  }

  @Override
  public DataType<T> type() {
    return element.type();
  }

  @Override
  public boolean next() throws IOException {
    try {
      return filler.fill(++row, buffer.array());
    } catch (EOFException e) {
      throw new InputException(InputErrors.place(file, row), InputErrors.CUT_SHORT);
    }
  }

  @Override
  public T object() throws InputException {
    try {
      return element.decoder().decode(buffer, dimensions);
    } catch (ArithmeticException e) {
      throw inexact(InputErrors.place(file, row), e);
    }
  }

  static InputException inexact(String place, ArithmeticException cause) {
    return new InputException(place, cause.getMessage() + "; save the array as floats");
  }
}
