package io.sextant.io.internal.format.vector;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.BitPacker;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.IntegerType;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import io.sextant.io.internal.tabular.ListRecords;
import io.sextant.io.internal.tabular.Row;
import io.sextant.io.internal.tabular.TableRecords;
import io.sextant.io.internal.tabular.TypedCells;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the rows of an array as what the options ask for: vectors, bits, series or fields. */
public final class ArrayRecords {
  private ArrayRecords() {}

  /** Returns the records. */
  public static Records<?> of(StreamedVectors<?> array, ReadOptions options) throws IOException {
    if (!options.fields.isEmpty()) {
      return TableRecords.open(array.file, rows(array), options.withoutHeader());
    } else if (options.content.isHex() || (options.content.isNeverNumbers() && !options.queries)) {
      return bits(array, options, null);
    }
    return options.anyLength && isFractional(array) ? new Unpadded(array) : array;
  }

  /**
   * Returns the rows as bits.
   *
   * @param packer null if the first rows must show how to pack them
   */
  public static Records<Bits> bits(
      StreamedVectors<?> array, ReadOptions options, @Nullable BitPacker packer)
      throws IOException {
    List<long[]> sample = new ArrayList<>();
    for (long items = 0;
        sample.size() < BitPacker.SAMPLE_ROWS && items < Limits.COLUMNS && array.next(); ) {
      sample.add(items(array));
      items += sample.getLast().length;
    }
    IntegerType type = array.element.integerType();
    // An array has no text, so only its numbers could be meant otherwise: as counts or codes.
    boolean plain = type.unsigned() || sample.stream().allMatch(row -> row.length == 1);
    ReadOptions asked =
        options.content.isHex()
            ? options
            : options.withContent(plain ? Content.HASHES : Content.TEXT_OR_BITS);
    BitPacker found =
        packer != null
            ? packer
            : sample.isEmpty()
                ? new BitPacker(1, false)
                : BitPacker.of(array.file, sample, type, asked);
    if (found == null) {
      throw notBits(array);
    }
    return new Packed(array, sample, found, options.content.bitType());
  }

  private static boolean isFractional(StreamedVectors<?> array) {
    return array.element.integerType().equals(IntegerType.NONE);
  }

  private static InputException notBits(StreamedVectors<?> array) {
    return new InputException(
        array.file,
        "it holds vectors of numbers other than 0 and 1; choose a `metric` for vectors"
            + (isFractional(array) ? "" : ", or pass `as=integer` if they are packed bits"));
  }

  private static long[] items(StreamedVectors<?> array) throws InputException {
    if (!isFractional(array)) {
      return array.integers();
    }
    double[] values = array.doubles();
    if (!Arrays.stream(values).allMatch(value -> value == 0 || value == 1)) {
      throw notBits(array);
    }
    return Arrays.stream(values).mapToLong(value -> (long) value).toArray();
  }

  /** Returns the vectors as the rows of a table, from which fields can take their columns. */
  private static Row.Cursor rows(StreamedVectors<?> array) {
    IntegerType type = array.element.integerType();
    return () -> {
      if (!array.next()) {
        return null;
      } else if (!isFractional(array)) {
        Object[] values =
            Arrays.stream(array.integers())
                .mapToObj(value ->
                    value < 0 && type.unsigned()
                        ? new BigInteger(Long.toUnsignedString(value))
                        : (Object) value)
                .toArray();
        return new Row(0, TypedCells.of(values, _ -> type));
      }
      double[] values = array.doubles();
      if (!Arrays.stream(values).allMatch(Double::isFinite)) {
        throw array.error(array.file, "the record holds NaN or infinity");
      }
      return new Row(0, TypedCells.of(Arrays.stream(values).boxed().toArray()));
    };
  }

  private static final class Packed implements Records<Bits> {
    private final StreamedVectors<?> array;
    private final Iterator<long[]> sample;
    private final BitPacker packer;
    private final DataType<Bits> type;
    private long @Nullable [] sampled;
    private long row = -1;

    Packed(StreamedVectors<?> array, List<long[]> sample, BitPacker packer, DataType<Bits> type) {
      this.array = array;
      this.sample = sample.iterator();
      this.packer = packer;
      this.type = type;
    }

    @Override
    public DataType<Bits> type() {
      return type;
    }

    @Override
    public @Nullable String metric() {
      return array.metric();
    }

    @Override
    public boolean next() throws IOException {
      row++;
      sampled = sample.hasNext() ? sample.next() : null;
      return sampled != null || array.next();
    }

    @Override
    public Bits object() throws InputException {
      try {
        boolean isBytes = sampled == null && array.element.bytes() == 1;
        Bits bits = isBytes ? packer.packBytes((byte[]) array.object()) : null;
        return bits != null ? bits : packer.pack(sampled != null ? sampled : items(array));
      } catch (IllegalArgumentException e) {
        throw InputErrors.atRow(array.file, row, String.valueOf(e.getMessage()));
      }
    }
  }

  /** Rows less the NaN that pads them to one length. */
  private record Unpadded(StreamedVectors<?> array) implements Records<double[]> {
    @Override
    public DataType<double[]> type() {
      return VectorType.DOUBLES;
    }

    @Override
    public boolean next() throws IOException {
      return array.next();
    }

    @Override
    public double @Nullable [] object() throws InputException {
      return ListRecords.withoutPadding(array.doubles());
    }
  }
}
