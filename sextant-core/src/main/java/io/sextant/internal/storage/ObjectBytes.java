package io.sextant.internal.storage;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.zip.CRC32C;

/** Objects and lists as bytes, big-endian, for codecs and model files. */
public final class ObjectBytes {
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

  /** Returns the CRC-32C of the first {@code count} bytes. */
  public static int checksum(byte[] bytes, int count) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, count);
    return (int) checksum.getValue();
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
}
