package io.sextant.io.internal.format.vector;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sextant.io.InputException;
import io.sextant.io.internal.format.Format;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Compression;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * NumPy's {@code .npy}, versions 1 to 3. The first axis counts the vectors, and the others are
 * flattened as {@code reshape(n, -1)} would.
 */
public final class Npy implements Format {
  static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
  private static final int LONGEST_HEADER = 1 << 16;
  private static final int CHUNK = 1 << 16;
  private static final Pattern TYPE = entry("descr", "['\"]([<>|=]?)(\\w+)['\"]");
  private static final Pattern FORTRAN = entry("fortran_order", "(True|False)");
  private static final Pattern SHAPE = entry("shape", "\\(([\\d\\s,L]*)\\)");

  @Override
  public boolean recognises(Input input) throws IOException {
    return Arrays.equals(Compression.peek(input.bytes(), MAGIC.length), MAGIC);
  }

  @Override
  public Records<?> open(Input input, ReadOptions options) throws IOException {
    if (!recognises(input)) {
      throw new InputException(input.name(), "this is not an npy file; give its `input_format`");
    }
    return ArrayRecords.of(read(input), options);
  }

  static StreamedVectors<?> read(Input input) throws IOException {
    String file = input.name();
    String header = readHeader(input);
    Matcher fortran = FORTRAN.matcher(header);
    Matcher axes = SHAPE.matcher(header);
    if (!fortran.find() || !axes.find()) {
      throw damaged(file);
    }
    Element<?> element = elementOf(file, header);
    long[] shape = parseShape(file, axes.group(1));
    int dimensions = StreamedVectors.dimensions(file, shape);
    InputStream in = input.bytes();
    boolean inColumns = fortran.group(1).equals("True");
    input.noteCopier(
        inColumns
            ? copier(header, dimensions, element.bytes())
            : copier(header, 1, dimensions * element.bytes()));
    ByteOrder order = orderOf(header);
    int rowBytes = dimensions * element.bytes();
    StreamedVectors.StoredRows stored =
        inColumns
            ? byColumns(input, shape, dimensions, element.bytes())
            : StreamedVectors.rowsOf(file, in, rowBytes);
    return new StreamedVectors<>(
        file, element, order, dimensions, 0, StreamedVectors.counted(file, in, shape[0], stored));
  }

  private static Element<?> elementOf(String file, String header) throws InputException {
    Matcher type = TYPE.matcher(header);
    Element<?> element = type.find() ? Element.of(type.group(2)) : null;
    if (element == null) {
      throw new InputException(
          file, "the array does not hold plain real numbers; save it with astype('float32')");
    }
    return element;
  }

  private static ByteOrder orderOf(String header) {
    Matcher type = TYPE.matcher(header);
    return type.find() && type.group(1).equals(">")
        ? ByteOrder.BIG_ENDIAN
        : ByteOrder.LITTLE_ENDIAN;
  }

  /** Reads all of an array's numbers, as they lie. Memory is taken as they arrive. */
  static double[] readNumbers(Input input) throws IOException {
    String header = readHeader(input);
    Matcher axes = SHAPE.matcher(header);
    if (!axes.find()) {
      throw damaged(input.name());
    }
    Element<?> element = elementOf(input.name(), header);
    double count =
        Arrays.stream(parseShape(input.name(), axes.group(1)))
            .asDoubleStream()
            .reduce(1, (a, b) -> a * b);
    if (count > Limits.RECORDS) {
      throw new InputException(
          input.name(), "an array claims more numbers than the limit of " + Limits.RECORDS);
    }
    double[] numbers = {};
    for (int size = 0; size < count; ) {
      int more = (int) Math.min(CHUNK, count - size);
      ByteBuffer bytes = ByteBuffer.wrap(input.read(more * element.bytes())).order(orderOf(header));
      if (numbers.length < size + more) {
        numbers = Arrays.copyOf(numbers, (int) Math.min(count, 4.0 * (size + more)));
      }
      try {
        System.arraycopy(element.doubles(bytes, more), 0, numbers, size, more);
      } catch (ArithmeticException e) {
        throw new InputException(input.name(), String.valueOf(e.getMessage()));
      }
      size += more;
    }
    // A zip's checksum is checked at the end of the member.
    if (input.bytes().read() >= 0) {
      throw damaged(input.name());
    }
    return numbers;
  }

  /** Reads an array that is one short word in ASCII, whether of bytes or of Unicode. */
  static String readWord(Input input) throws IOException {
    readHeader(input);
    return new String(input.bytes().readNBytes(Long.SIZE), ISO_8859_1).replace("\0", "");
  }

  /** The numbers are {@code runs} runs, in each of which every vector has {@code bytes} bytes. */
  private static Copier copier(String header, int runs, int bytes) {
    return (input, out, records, removed) -> {
      InputStream in = input.bytes();
      byte[] start = in.readNBytes(MAGIC.length + 2);
      out.write(start);
      out.write(in.readNBytes(sizeBytes(start[MAGIC.length])));
      in.skipNBytes(header.length());
      out.write(withRows(header, records.size() - removed.cardinality()).getBytes(ISO_8859_1));
      for (int run = 0; run < runs; run++) {
        Copier.ofFixedSize(bytes).copy(input, out, records, removed);
      }
    };
  }

  /** Lowers the number of rows, and pads the header to its old length to keep the alignment. */
  private static String withRows(String header, int rows) {
    String changed =
        SHAPE.matcher(header).replaceFirst(shape -> shape.group().replaceFirst("\\d+", "" + rows));
    return new StringBuilder(changed)
        .insert(changed.stripTrailing().length(), " ".repeat(header.length() - changed.length()))
        .toString();
  }

  /** Returns how many bytes hold the length of the header. */
  private static int sizeBytes(int version) {
    return version == 1 ? Short.BYTES : Integer.BYTES;
  }

  private static String readHeader(Input input) throws IOException {
    int version = input.read(MAGIC.length + 2)[MAGIC.length];
    byte[] size = input.read(sizeBytes(version));
    int length = Vecs.toInt(Arrays.copyOf(size, Integer.BYTES));
    if (version < 1 || version > 3 || length < 0 || length > LONGEST_HEADER) {
      throw damaged(input.name());
    }
    return new String(input.read(length), ISO_8859_1);
  }

  private static long[] parseShape(String file, String axes) throws InputException {
    String[] lengths = axes.replaceAll("[\\sL]|,\\s*$", "").split(",", -1);
    long[] shape = new long[lengths.length];
    try {
      for (int axis = 0; axis < shape.length; axis++) {
        shape[axis] = Long.parseLong(lengths[axis]);
      }
    } catch (NumberFormatException e) {
      throw new InputException(
          file, "the array's shape is " + InputErrors.quote(axes) + "; save one vector a row");
    }
    if (shape[0] > Limits.RECORDS) {
      throw new InputException(
          file, "it claims " + shape[0] + " rows, but the limit is " + Limits.RECORDS);
    }
    return shape;
  }

  /** In Fortran order no vector is whole before the last column, so all columns are read first. */
  private static StreamedVectors.StoredRows byColumns(
      Input input, long[] shape, int dimensions, int size) throws IOException {
    long columnBytes = shape[0] * size;
    if (columnBytes > Limits.RECORDS) {
      throw new InputException(
          input.name(), "too many rows for Fortran order; save it with numpy.ascontiguousarray");
    }
    byte[][] columns = new byte[dimensions][];
    for (int stored = 0; stored < dimensions; stored++) {
      // This allocates as bytes arrive, so a false claim in the header costs no memory.
      columns[flatPosition(stored, shape)] = input.read((int) columnBytes);
    }
    return (first, count, out) -> {
      for (int column = 0; column < dimensions; column++) {
        for (int row = 0; row < count; row++) {
          int from = (int) (first + row) * size;
          System.arraycopy(columns[column], from, out, (row * dimensions + column) * size, size);
        }
      }
      return count;
    };
  }

  /** Turns a position where the first axis runs fastest into one where the last does. */
  private static int flatPosition(int stored, long[] shape) {
    long rest = stored;
    long position = 0;
    for (int axis = 1; axis < shape.length; axis++) {
      position = position * shape[axis] + rest % shape[axis];
      rest /= shape[axis];
    }
    return (int) position;
  }

  private static Pattern entry(String key, String value) {
    return Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + value);
  }

  private static InputException damaged(String file) {
    return new InputException(file, "the npy header is damaged; save the array again");
  }
}
