package io.sextant.metric;

import io.sextant.internal.storage.ObjectBytes;
import java.util.function.Function;

/**
 * Turns objects into bytes and back, for a saved index or model. A decoded object must have exactly
 * the distances of the one that was encoded. An index decodes from any thread.
 *
 * @param name is saved with the objects, and must match when they are opened; change it when the
 *     bytes change their meaning
 */
public record Codec<T>(String name, Function<T, byte[]> encoder, Function<byte[], T> decoder) {
  /** Returns the codec of any text. */
  public static Codec<String> text() {
    return new Codec<>("text", ObjectBytes::ofText, ObjectBytes::toText);
  }

  /** Returns the codec of vectors and series of one type. */
  public static <T> Codec<T> vectors(VectorType<T> type) {
    return new Codec<>(
        type.toString(),
        vector -> ObjectBytes.ofNumbers(type.toDoubles(vector)),
        bytes -> type.fromDoubles(ObjectBytes.toNumbers(bytes)));
  }

  /** Returns the codec of a built-in data type. */
  @SuppressWarnings("unchecked") // Each constant fixes T.
  public static <T> Codec<T> of(DataType<T> type) {
    if (type instanceof VectorType<T> vectorType) {
      return vectors(vectorType);
    } else if (type.equals(DataType.TEXT) || type.equals(DataType.SEQUENCE)) {
      return (Codec<T>) text();
    } else if (type.base().equals(DataType.BITS)) {
      return (Codec<T>) new Codec<>("bits", BuiltInCodecs::ofBits, BuiltInCodecs::toBits);
    } else if (type.equals(DataType.FIELDS)) {
      return (Codec<T>) new Codec<>("fields", BuiltInCodecs::ofFields, BuiltInCodecs::toFields);
    } else if (type.equals(DataType.SPARSE)) {
      return (Codec<T>) new Codec<>("sparse", BuiltInCodecs::ofSparse, BuiltInCodecs::toSparse);
    } else if (type.equals(DataType.DISTANCES)) {
      return (Codec<T>) new Codec<>("distances", BuiltInCodecs::ofRow, BuiltInCodecs::toRow);
    }
    throw new IllegalArgumentException("there is no built-in codec for " + type);
  }
}
