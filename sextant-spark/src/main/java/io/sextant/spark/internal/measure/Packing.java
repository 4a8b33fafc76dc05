package io.sextant.spark.internal.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.internal.storage.ObjectBytes;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.function.Function;

/** Objects to bytes and back, like a {@link Codec}, but serialisable and more compact. */
public record Packing<T>(Converter<T, byte[]> encoder, Converter<byte[], T> decoder)
    implements Serializable {
  /** A serialisable function. */
  public interface Converter<A, B> extends Function<A, B>, Serializable {}

  /** Returns the packing of a built-in type. */
  @SuppressWarnings("unchecked") // Each constant fixes T.
  public static <T> Packing<T> of(DataType<T> type) {
    Packing<?> packing;
    if (type.base().equals(DataType.TEXT)) {
      // Spark keeps text in UTF-8 too, so this loses nothing that a column held.
      packing =
          new Packing<String>(text -> text.getBytes(UTF_8), bytes -> new String(bytes, UTF_8));
    } else if (!(type instanceof VectorType)) {
      packing =
          new Packing<T>(
              object -> Codec.of(type).encoder().apply(object),
              bytes -> Codec.of(type).decoder().apply(bytes));
    } else if (type.equals(VectorType.DOUBLES)) {
      packing = new Packing<>(ObjectBytes::ofNumbers, ObjectBytes::toNumbers);
    } else if (type.equals(VectorType.FLOATS)) {
      packing = new Packing<>(Packing::ofFloats, Packing::toFloats);
    } else {
      packing = new Packing<byte[]>(bytes -> bytes, bytes -> bytes);
    }
    return (Packing<T>) packing;
  }

  private static byte[] ofFloats(float[] vector) {
    ByteBuffer bytes = ByteBuffer.allocate(vector.length * Float.BYTES);
    bytes.asFloatBuffer().put(vector);
    return bytes.array();
  }

  private static float[] toFloats(byte[] bytes) {
    float[] vector = new float[bytes.length / Float.BYTES];
    ByteBuffer.wrap(bytes).asFloatBuffer().get(vector);
    return vector;
  }
}
