package io.sextant.io.internal.format.vector;

import io.sextant.metric.VectorType;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A binary number type, and the narrowest vector type that holds its values exactly.
 *
 * @param mayRefuse whether there are values that the decoder refuses
 */
public record Element<T>(int bytes, VectorType<T> type, Decoder<T> decoder, boolean mayRefuse) {
  Element(int bytes, VectorType<T> type, Decoder<T> decoder) {
    this(bytes, type, decoder, false);
  }

  interface Decoder<T> {
    /**
     * Reads {@code count} numbers from the start of {@code in}.
     *
     * @throws ArithmeticException if a double cannot hold one of them
     */
    T decode(ByteBuffer in, int count);
  }

  private static final long LARGEST_EXACT = 1L << 53;

  /** Returns the element with a NumPy code such as {@code f4}, or null if there is none. */
  public static @Nullable Element<?> of(String code) {
    return switch (code) {
      case "u1", "b1" -> new Element<>(1, VectorType.UNSIGNED_BYTES, Element::copyBytes);
      case "i1" -> new Element<>(1, VectorType.SIGNED_BYTES, Element::copyBytes);
      case "f4" -> new Element<>(4, VectorType.FLOATS, Element::copyFloats);
      case "f8" -> new Element<>(8, VectorType.DOUBLES, Element::copyDoubles);
      case "f2" -> each(2, VectorType.FLOATS, (in, at) -> Float.float16ToFloat(in.getShort(at)));
      case "i2" -> each(2, VectorType.FLOATS, ByteBuffer::getShort);
      case "u2" -> each(2, VectorType.FLOATS, (in, at) -> Short.toUnsignedInt(in.getShort(at)));
      case "i4" -> each(4, VectorType.DOUBLES, ByteBuffer::getInt);
      case "u4" -> each(4, VectorType.DOUBLES, (in, at) -> exact(in.getInt(at) & 0xFFFFFFFFL, 0));
      case "i8" -> each(8, VectorType.DOUBLES, (in, at) -> exact(in.getLong(at), -LARGEST_EXACT));
      case "u8" -> each(8, VectorType.DOUBLES, (in, at) -> exact(in.getLong(at), 0));
      default -> null;
    };
  }

  private interface Getter {
    double get(ByteBuffer in, int offset);
  }

  private static <T> Element<T> each(int bytes, VectorType<T> type, Getter getter) {
    return new Element<>(
        bytes,
        type,
        (in, count) -> {
          double[] values = new double[count];
          for (int i = 0; i < count; i++) {
            values[i] = getter.get(in, i * bytes);
          }
          return type.fromDoubles(values);
        },
        bytes == Long.BYTES);
  }

  private static double exact(long value, long least) {
    if (value < least || value > LARGEST_EXACT) {
      throw new ArithmeticException("it holds an integer beyond 2^53, which a double would round");
    }
    return (double) value;
  }

  private static byte[] copyBytes(ByteBuffer in, int count) {
    byte[] vector = new byte[count];
    in.get(0, vector);
    return vector;
  }

  private static float[] copyFloats(ByteBuffer in, int count) {
    float[] vector = new float[count];
    in.asFloatBuffer().get(vector);
    return vector;
  }

  private static double[] copyDoubles(ByteBuffer in, int count) {
    double[] vector = new double[count];
    in.asDoubleBuffer().get(vector);
    return vector;
  }
}
