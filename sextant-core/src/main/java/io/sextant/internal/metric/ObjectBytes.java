package io.sextant.internal.metric;

import io.sextant.metric.Bits;
import io.sextant.metric.DistanceRow;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** Objects and lists as bytes, big-endian, for codecs and model files. */
public final class ObjectBytes {
  private static final byte TEXT = 0;
  private static final byte NUMBERS = 1;
  private static final byte BITS = 2;

  private ObjectBytes() {}

  /** Writes UTF-16 code units as they are: a charset would replace an unpaired surrogate. */
  public static byte[] ofText(String text) {
    ByteBuffer bytes = ByteBuffer.allocate(text.length() * Character.BYTES);
    bytes.asCharBuffer().put(text);
    return bytes.array();
  }

  public static String toText(byte[] bytes) {
    return ByteBuffer.wrap(bytes).asCharBuffer().toString();
  }

  public static byte[] ofNumbers(double[] numbers) {
    ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Double.BYTES);
    bytes.asDoubleBuffer().put(numbers);
    return bytes.array();
  }

  public static double[] toNumbers(byte[] bytes) {
    double[] numbers = new double[bytes.length / Double.BYTES];
    ByteBuffer.wrap(bytes).asDoubleBuffer().get(numbers);
    return numbers;
  }

  /** Writes the width and then the words. */
  public static byte[] ofBits(Bits bits) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + bits.words() * Long.BYTES);
    bytes.putInt(bits.width()).asLongBuffer().put(bits.toLongArray());
    return bytes.array();
  }

  public static Bits toBits(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int width = in.getInt();
    long[] words = new long[in.remaining() / Long.BYTES];
    in.asLongBuffer().get(words);
    return Bits.of(words, width);
  }

  /** Writes each element's length and then its bytes. */
  public static <T> byte[] ofList(List<T> elements, Function<? super T, byte[]> encoder) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (T element : elements) {
      byte[] bytes = encoder.apply(element);
      out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
      out.writeBytes(bytes);
    }
    return out.toByteArray();
  }

  /** Reads a list, and throws {@link IllegalArgumentException} for a length past its end. */
  public static <T> List<T> toList(byte[] bytes, Function<byte[], T> decoder) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    List<T> elements = new ArrayList<>();
    while (in.hasRemaining()) {
      int length = in.remaining() < Integer.BYTES ? -1 : in.getInt();
      if (length < 0 || length > in.remaining()) {
        throw new IllegalArgumentException("a length runs past the end");
      }
      byte[] element = new byte[length];
      in.get(element);
      elements.add(decoder.apply(element));
    }
    return elements;
  }

  public static byte[] ofFields(List<Object> fields) {
    return ofList(
        fields,
        field ->
            switch (field) {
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

  public static List<Object> toFields(byte[] bytes) {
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
  public static byte[] ofRow(DistanceRow row) {
    return ofNumbers(
        DoubleStream.concat(DoubleStream.of(row.position()), Arrays.stream(row.distances()))
            .toArray());
  }

  public static DistanceRow toRow(byte[] bytes) {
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
