package io.sextant.io.internal.format.vector;

import io.sextant.io.internal.record.IntegerType;
import io.sextant.metric.VectorType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A binary number type, and the narrowest vector type that holds its values exactly.
 *
 * @param code as in NumPy, such as {@code f4}
 */
public record Element<T>(String code, VectorType<T> type, Decoder<T> decoder) {
  interface Decoder<T> {
    /**
     * Reads {@code count} numbers from byte {@code start} of {@code in} on, and leaves it as it is.
     *
     * @throws ArithmeticException if a double cannot hold one of them
     */
    T decode(ByteBuffer in, int start, int count);
  }

  private static final long LARGEST_EXACT = 1L << 53;

  /** Up to this many numbers are read more quickly than a view for a bulk copy is made. */
  private static final int FEW = 16;

  /** Returns the element with a NumPy code such as {@code f4}, or null if there is none. */
  public static @Nullable Element<?> of(String code) {
    return switch (code) {
      case "u1", "b1" -> new Element<>(code, VectorType.UNSIGNED_BYTES, Element::copyBytes);
      case "i1" -> new Element<>(code, VectorType.SIGNED_BYTES, Element::copyBytes);
      case "f4" -> new Element<>(code, VectorType.FLOATS, Element::copyFloats);
      case "f8" -> new Element<>(code, VectorType.DOUBLES, Element::copyDoubles);
      case "f2" -> each(code, VectorType.FLOATS, (in, at) -> Float.float16ToFloat(in.getShort(at)));
      case "i2" -> each(code, VectorType.FLOATS, ByteBuffer::getShort);
      case "u2" -> each(code, VectorType.FLOATS, (in, at) -> Short.toUnsignedInt(in.getShort(at)));
      case "i4" -> each(code, VectorType.DOUBLES, ByteBuffer::getInt);
      case "u4" ->
          each(code, VectorType.DOUBLES, (in, at) -> exact(in.getInt(at) & 0xFFFFFFFFL, 0));
      case "i8" ->
          each(code, VectorType.DOUBLES, (in, at) -> exact(in.getLong(at), -LARGEST_EXACT));
      case "u8" -> each(code, VectorType.DOUBLES, (in, at) -> exact(in.getLong(at), 0));
      default -> null;
    };
  }

  /** Returns the size of a number. */
  public int bytes() {
    return bytes(code);
  }

  private static int bytes(String code) {
    return code.charAt(1) - '0';
  }

  /** Says whether there are values that the decoder refuses. */
  boolean mayRefuse() {
    return code.equals("i8") || code.equals("u8");
  }

  IntegerType integerType() {
    return switch (code.charAt(0)) {
      case 'b' -> IntegerType.BOOLEAN;
      case 'f' -> IntegerType.NONE;
      default -> new IntegerType(Byte.SIZE * bytes(), code.charAt(0) == 'u');
    };
  }

  /** Reads {@code count} numbers from the start of {@code in}, and throws as the decoder does. */
  double[] doubles(ByteBuffer in, int count) {
    return type.toDoubles(decoder.decode(in, 0, count));
  }

  /** Reads integers or booleans. An unsigned one of 64 bits may come out negative. */
  long[] integers(ByteBuffer in, int count) {
    int bytes = bytes();
    long mask = code.charAt(0) == 'i' ? -1 : -1L >>> (Long.SIZE - Byte.SIZE * bytes);
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] =
          mask
              & switch (bytes) {
                case Byte.BYTES -> in.get(i);
                case Short.BYTES -> in.getShort(i * bytes);
                case Integer.BYTES -> in.getInt(i * bytes);
                default -> in.getLong(i * bytes);
              };
    }
    return values;
  }

  private interface Getter {
    double get(ByteBuffer in, int offset);
  }

  private static <T> Element<T> each(String code, VectorType<T> type, Getter getter) {
    int bytes = bytes(code);
    return new Element<>(
        code,
        type,
        (in, start, count) -> {
          double[] values = new double[count];
          for (int i = 0; i < count; i++) {
            values[i] = getter.get(in, start + i * bytes);
          }
          return type.fromDoubles(values);
        });
  }

  private static double exact(long value, long least) {
    if (value < least || value > LARGEST_EXACT) {
      throw new ArithmeticException("it holds an integer beyond 2^53, which a double would round");
    }
    return (double) value;
  }

  private static byte[] copyBytes(ByteBuffer in, int start, int count) {
    byte[] vector = new byte[count];
    in.get(start, vector);
    return vector;
  }

  private static float[] copyFloats(ByteBuffer in, int start, int count) {
    float[] vector = new float[count];
    if (count > FEW) {
      in.slice(start, count * Float.BYTES).order(in.order()).asFloatBuffer().get(vector);
    } else {
      for (int i = 0; i < count; i++) {
        vector[i] = in.getFloat(start + i * Float.BYTES);
      }
    }
    return vector;
  }

  private static double[] copyDoubles(ByteBuffer in, int start, int count) {
    double[] vector = new double[count];
    if (count > FEW) {
      in.slice(start, count * Double.BYTES).order(in.order()).asDoubleBuffer().get(vector);
    } else {
      Arrays.setAll(vector, i -> in.getDouble(start + i * Double.BYTES));
    }
    return vector;
  }
}
