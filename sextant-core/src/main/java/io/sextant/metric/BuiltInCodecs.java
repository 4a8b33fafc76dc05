package io.sextant.metric;

import static io.sextant.internal.storage.ObjectBytes.ofList;
import static io.sextant.internal.storage.ObjectBytes.ofNumbers;
import static io.sextant.internal.storage.ObjectBytes.ofText;
import static io.sextant.internal.storage.ObjectBytes.toList;
import static io.sextant.internal.storage.ObjectBytes.toNumbers;
import static io.sextant.internal.storage.ObjectBytes.toText;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** The bytes of bit strings, sparse vectors, fields and rows of distances, big-endian. */
final class BuiltInCodecs {
  private static final byte TEXT = 0;
  private static final byte NUMBERS = 1;
  private static final byte BITS = 2;
  private static final int PAIR_BYTES = Integer.BYTES + Double.BYTES;

  private BuiltInCodecs() {}

  /** Writes the width and then the words. */
  static byte[] ofBits(Bits bits) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + bits.words() * Long.BYTES);
    bytes.putInt(bits.width()).asLongBuffer().put(bits.toLongArray());
    return bytes.array();
  }

  static Bits toBits(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int width = in.getInt();
    long[] words = new long[in.remaining() / Long.BYTES];
    in.asLongBuffer().get(words);
    return Bits.of(words, width);
  }

  /** Writes each index and its value. */
  static byte[] ofSparse(SparseVector vector) {
    ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(vector.size(), PAIR_BYTES));
    for (int i = 0; i < vector.size(); i++) {
      bytes.putInt(vector.index(i)).putDouble(vector.value(i));
    }
    return bytes.array();
  }

  static SparseVector toSparse(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int[] indexes = new int[bytes.length / PAIR_BYTES];
    double[] values = new double[indexes.length];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = in.getInt();
      values[i] = in.getDouble();
    }
    return SparseVector.of(indexes, values);
  }

  static byte[] ofFields(List<Object> fields) {
    return ofList(
        fields,
        field ->
            switch (field) {
              case null -> tagged(TEXT, ofText("")); // Both stand for a missing field.
              case String text -> tagged(TEXT, ofText(text));
              case Bits bits -> tagged(BITS, ofBits(bits));
              case double[] numbers -> tagged(NUMBERS, ofNumbers(numbers));
              default ->
                  throw new IllegalArgumentException(
                      "a field is saved only as a String, a double[] or Bits, not as a "
                          + field.getClass().getSimpleName()
                          + "; give its part a getter, and the index a Codec");
            });
  }

  static List<Object> toFields(byte[] bytes) {
    return toList(
        bytes,
        field -> {
          byte[] value = Arrays.copyOfRange(field, 1, field.length);
          return switch (field[0]) {
            case TEXT -> toText(value);
            case BITS -> toBits(value);
            default -> toNumbers(value);
          };
        });
  }

  /** Writes the position, as a number, and then the distances. */
  static byte[] ofRow(DistanceRow row) {
    return ofNumbers(
        DoubleStream.concat(DoubleStream.of(row.position()), Arrays.stream(row.distances()))
            .toArray());
  }

  static DistanceRow toRow(byte[] bytes) {
    double[] numbers = toNumbers(bytes);
    double[] distances = Arrays.copyOfRange(numbers, 1, numbers.length);
    return numbers[0] < 0
        ? DistanceRow.outside(distances)
        : DistanceRow.member((int) numbers[0], distances);
  }

  private static byte[] tagged(byte tag, byte[] value) {
    return ByteBuffer.allocate(1 + value.length).put(tag).put(value).array();
  }
}
