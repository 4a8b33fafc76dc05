package io.sextant.metric;

import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * A Java array type that holds a vector. Distances are computed on the numbers as doubles, so the
 * type changes memory and time but not the result.
 */
public final class VectorType<T> extends DataType<T> {
  private static final long serialVersionUID = 1;

  /** Vectors of doubles. */
  public static final VectorType<double[]> DOUBLES =
      new VectorType<>(
          "doubles",
          v -> v.length,
          (v, out) -> System.arraycopy(v, 0, out, 0, v.length),
          double[]::clone);

  /** Vectors of floats. */
  public static final VectorType<float[]> FLOATS =
      new VectorType<>("floats", v -> v.length, VectorType::widenFloats, VectorType::toFloats);

  /** Vectors of bytes that stand for 0 to 255, as pixels do. */
  public static final VectorType<byte[]> UNSIGNED_BYTES =
      new VectorType<>(
          "unsigned bytes",
          v -> v.length,
          (v, out) -> widenBytes(v, 0xFF, out),
          VectorType::toBytes);

  /** Vectors of bytes that stand for -128 to 127. */
  public static final VectorType<byte[]> SIGNED_BYTES =
      new VectorType<>(
          "signed bytes", v -> v.length, (v, out) -> widenBytes(v, -1, out), VectorType::toBytes);

  private interface Widening<T> {
    void apply(T vector, double[] out);
  }

  private final transient ToIntFunction<T> length;
  private final transient Widening<T> widening;
  private final transient Function<double[], T> narrowing;

  private VectorType(
      String name, ToIntFunction<T> length, Widening<T> widening, Function<double[], T> narrowing) {
    super(name);
    this.length = length;
    this.widening = widening;
    this.narrowing = narrowing;
  }

  /** Returns how many numbers {@code vector} holds. */
  public int length(T vector) {
    return length.applyAsInt(vector);
  }

  /** Writes the numbers of {@code vector} to the start of {@code out}. */
  public void toDoubles(T vector, double[] out) {
    widening.apply(vector, out);
  }

  /** Returns the numbers of {@code vector} in a new array. */
  public double[] toDoubles(T vector) {
    double[] numbers = new double[length(vector)];
    toDoubles(vector, numbers);
    return numbers;
  }

  /** Returns a new vector of {@code values}, each narrowed as a Java cast would. */
  public T fromDoubles(double[] values) {
    return narrowing.apply(values);
  }

  private static void widenFloats(float[] vector, double[] out) {
    for (int i = 0; i < vector.length; i++) {
      out[i] = vector[i];
    }
  }

  private static void widenBytes(byte[] vector, int mask, double[] out) {
    for (int i = 0; i < vector.length; i++) {
      out[i] = vector[i] & mask;
    }
  }

  private static float[] toFloats(double[] values) {
    float[] vector = new float[values.length];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = (float) values[i];
    }
    return vector;
  }

  private static byte[] toBytes(double[] values) {
    byte[] vector = new byte[values.length];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = (byte) values[i];
    }
    return vector;
  }
}
