package io.sextant.internal.metric.vector;

import io.sextant.internal.kernel.vector.Reals;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.VectorType;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Packed vectors of one length, row after row. */
record Vectors<T>(VectorType<T> type, int size, int dimensions, Encoding encoding, Column column) {
  private static final int MAX_DIMENSIONS = 1 << 20;

  /** Up to this many numbers, single reads are quicker than a bulk copy. */
  private static final int FEW = 4;

  /** Packs the items in the narrowest encoding that holds them all. */
  static <T> Vectors<T> pack(VectorType<T> type, List<? extends T> items, Workers workers) {
    int dimensions = items.isEmpty() ? 0 : type.length(items.getFirst());
    List<? extends T> first = items.subList(0, Math.min(items.size(), 8));
    for (Encoding encoding : Encoding.values()) {
      // The first few rows rule out most encodings, before any memory is spent on them.
      if (tryToPack(type, first, dimensions, encoding, workers.silent().parallelIf(false))
          != null) {
        Vectors<T> vectors = tryToPack(type, items, dimensions, encoding, workers);
        if (vectors != null) {
          return vectors;
        }
      }
    }
    throw new AssertionError("doubles hold every vector");
  }

  /** Allocates {@code size} vectors of doubles. */
  static Vectors<double[]> ofDoubles(int size, int dimensions) {
    Column column = Column.allocate((long) size * dimensions * Double.BYTES);
    return new Vectors<>(VectorType.DOUBLES, size, dimensions, Encoding.DOUBLE, column);
  }

  private static <T> @Nullable Vectors<T> tryToPack(
      VectorType<T> type,
      List<? extends T> items,
      int dimensions,
      Encoding encoding,
      Workers workers) {
    Column column = Column.allocate((long) items.size() * dimensions * encoding.size);
    Vectors<T> vectors = new Vectors<>(type, items.size(), dimensions, encoding, column);
    AtomicBoolean tooNarrow = new AtomicBoolean();
    workers.forEach(
        "packing as " + encoding,
        items.size(),
        () -> {
          Vectors<T>.Buffer buffer = vectors.newReader();
          return (from, to) -> {
            for (int row = from; row < to && !tooNarrow.get(); row++) {
              try {
                if (!buffer.write(row, items.get(row))) {
                  tooNarrow.set(true);
                }
              } catch (InvalidObjectException fault) {
                // A thread that gave up may have passed over an earlier fault; the next try won't.
                if (!tooNarrow.get()) {
                  throw fault.at("item", row);
                }
              }
            }
          };
        });
    return tooNarrow.get() ? null : vectors;
  }

  /** Checks {@code vector}, and writes its numbers to {@code out}, which has the right length. */
  static <T> void widen(VectorType<T> type, T vector, double[] out) {
    checkLength(type.length(vector), out.length);
    type.toDoubles(vector, out);
    VectorChecks.check(out);
  }

  private static void checkLength(int length, int expected) {
    if (length == 0 || length > MAX_DIMENSIONS) {
      throw new InvalidObjectException(
          "has " + length + " numbers, but a vector must have 1 to " + MAX_DIMENSIONS);
    } else if (length != expected) {
      throw new InvalidObjectException("has " + length + " numbers where others have " + expected);
    }
  }

  long rowBytes() {
    return (long) dimensions * encoding.size;
  }

  /** Returns the count of all rows' numbers. */
  long numbers() {
    return (long) size * dimensions;
  }

  Reals reals() {
    return new Reals(column, encoding.size, encoding.offset);
  }

  long start(int row) {
    return row * rowBytes();
  }

  Vectors<T> select(int[] rows, Workers workers) {
    Column selected = dimensions == 0 ? column : column.select(rows, rowBytes(), workers);
    return new Vectors<>(type, rows.length, dimensions, encoding, selected);
  }

  void save(Saver out) {
    out.writeInt(size);
    out.writeInt(dimensions);
    out.writeInt(encoding.size);
    out.writeInt(encoding.offset);
    out.writeColumn(column);
  }

  static <T> Vectors<T> open(VectorType<T> type, Loader in) {
    Vectors<T> vectors =
        new Vectors<>(
            type,
            in.readInt(0, Integer.MAX_VALUE),
            in.readInt(0, MAX_DIMENSIONS),
            openEncoding(in),
            in.readColumn());
    in.require(vectors.start(vectors.size) <= vectors.column.bytes(), "its vectors end early");
    return vectors;
  }

  private static Encoding openEncoding(Loader in) {
    int size = in.readInt();
    int offset = in.readInt();
    for (Encoding encoding : Encoding.values()) {
      if (encoding.size == size && encoding.offset == offset) {
        return encoding;
      }
    }
    throw in.tooNew("numbers of " + size + " bytes");
  }

  Buffer newReader() {
    return new Buffer();
  }

  /** Moves one vector at a time between the column and doubles. */
  final class Buffer {
    private final double[] values = new double[dimensions];
    private final float[] floats = new float[encoding == Encoding.FLOAT ? dimensions : 0];
    private final byte[] bytes = new byte[encoding.size == Byte.BYTES ? dimensions : 0];

    double[] readRow(int row) {
      if (dimensions <= FEW && encoding.size > Byte.BYTES) {
        for (int i = 0; i < dimensions; i++) {
          long at = start(row) + (long) i * encoding.size;
          values[i] = encoding == Encoding.FLOAT ? column.getFloat(at) : column.getDouble(at);
        }
        return values;
      }
      switch (encoding) {
        case DOUBLE -> column.read(start(row), values, dimensions);
        case FLOAT -> {
          column.read(start(row), floats, dimensions);
          VectorType.FLOATS.toDoubles(floats, values);
        }
        case UNSIGNED_BYTE, SIGNED_BYTE -> {
          column.read(start(row), bytes, dimensions);
          int offset = encoding.offset;
          for (int i = 0; i < bytes.length; i++) {
            values[i] = bytes[i] + offset;
          }
        }
      }
      return values;
    }

    double[] readQuery(T query) {
      // An empty store accepts a query of any length.
      double[] out = size == 0 ? new double[type.length(query)] : values;
      widen(type, query, out);
      return out;
    }

    T get(int row) {
      return type.fromDoubles(readRow(row));
    }

    /** Checks a vector and writes it, unless the encoding would change it. */
    private boolean write(int row, T vector) {
      if (vector instanceof byte[] given && encoding.isBytesOf(type)) {
        checkLength(given.length, dimensions);
        encoding.toBytes(given, bytes);
        column.write(start(row), bytes, 0, dimensions);
        return true;
      }
      if (vector instanceof float[] given
          && encoding == Encoding.FLOAT
          && VectorChecks.areFinite(given)) {
        checkLength(given.length, dimensions);
        column.write(start(row), given, 0, dimensions);
        return true;
      }
      widen(type, vector, values);
      switch (encoding) {
        case DOUBLE -> column.write(start(row), values, 0, dimensions);
        case FLOAT -> {
          if (!Encoding.toFloats(values, floats)) {
            return false;
          }
          column.write(start(row), floats, 0, dimensions);
        }
        case UNSIGNED_BYTE, SIGNED_BYTE -> {
          if (!encoding.toBytes(values, bytes)) {
            return false;
          }
          column.write(start(row), bytes, 0, dimensions);
        }
      }
      return true;
    }
  }
}
