package io.sextant.internal.storage;

import io.sextant.storage.IndexException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads what a {@link Saver} wrote, in the same order. Columns are read-only slices of the file. No
 * length in the file makes it allocate more than the file holds.
 *
 * <p>Every refusal is an {@linkplain Refusals#unchecked unchecked} {@link IndexException}, which
 * {@link IndexFile#read} unwraps.
 */
public final class Loader {
  /** What {@link Saver#writePart} wrote. Its body may be read later, or never. */
  public record Part(String tag, int version, Loader body) {}

  private final IndexFile file;
  private final ByteBuffer values;

  Loader(IndexFile file, ByteBuffer values) {
    this.file = file;
    this.values = values;
  }

  public Path path() {
    return file.path();
  }

  public boolean readBoolean() {
    return next(1).get() != 0;
  }

  public int readInt() {
    return next(Integer.BYTES).getInt();
  }

  /** Reads an int that must lie from {@code least} to {@code most}, as one that sizes an array. */
  public int readInt(int least, int most) {
    int value = readInt();
    require(least <= value && value <= most, "a number is out of range");
    return value;
  }

  /** Reads an int that counts things to come, each of which takes a byte or more. */
  public int readCount() {
    return readInt(0, values.remaining());
  }

  public long readLong() {
    return next(Long.BYTES).getLong();
  }

  public double readDouble() {
    return next(Double.BYTES).getDouble();
  }

  public String readString() {
    return array(Character.BYTES).asCharBuffer().toString();
  }

  public List<String> readStrings() {
    List<String> strings = new ArrayList<>();
    for (int left = readCount(); left > 0; left--) {
      strings.add(readString());
    }
    return List.copyOf(strings);
  }

  public byte[] readBytes() {
    ByteBuffer elements = array(Byte.BYTES);
    byte[] array = new byte[elements.remaining() / Byte.BYTES];
    elements.get(array);
    return array;
  }

  public int[] readInts() {
    ByteBuffer elements = array(Integer.BYTES);
    int[] array = new int[elements.remaining() / Integer.BYTES];
    elements.asIntBuffer().get(array);
    return array;
  }

  public float[] readFloats() {
    ByteBuffer elements = array(Float.BYTES);
    float[] array = new float[elements.remaining() / Float.BYTES];
    elements.asFloatBuffer().get(array);
    return array;
  }

  public double[] readDoubles() {
    ByteBuffer elements = array(Double.BYTES);
    double[] array = new double[elements.remaining() / Double.BYTES];
    elements.asDoubleBuffer().get(array);
    return array;
  }

  public Column readColumn() {
    long position = readLong();
    return file.column(position, readLong());
  }

  public Numbers readNumbers() {
    int width = readInt(1, Long.BYTES);
    return new Numbers(readColumn(), width, Numbers.maskOf(width));
  }

  public Sequences readSequences() {
    return new Sequences(readInt(0, Integer.MAX_VALUE), readNumbers(), readColumn(), readNumbers());
  }

  /** Passes over a part, and returns it. */
  public Part readPart() {
    return new Part(readString(), readInt(), new Loader(file, array(1)));
  }

  /** Refuses the file as corrupt unless {@code sound}. */
  public void require(boolean sound, String otherwise) {
    if (!sound) {
      throw corrupt(otherwise);
    }
  }

  /** Returns a refusal to throw, where {@code how} is like "a number is out of range". */
  public UncheckedIOException corrupt(String how) {
    return Refusals.unchecked(Refusals.corrupt(path(), how));
  }

  /** Returns a refusal to throw, where {@code feature} is like "a store of kind X". */
  public UncheckedIOException tooNew(String feature) {
    return Refusals.unchecked(Refusals.tooNew(path(), feature));
  }

  /** Returns a refusal to throw. */
  public UncheckedIOException refuse(IndexException.Problem problem, String what) {
    return Refusals.unchecked(new IndexException(path(), problem, what));
  }

  /** Passes over an array, and returns its elements. */
  private ByteBuffer array(int elementBytes) {
    long bytes = (long) readCount() * elementBytes;
    int start = next(bytes).position();
    return values.position(start + (int) bytes).slice(start, (int) bytes).order(Column.ORDER);
  }

  private ByteBuffer next(long bytes) {
    require(bytes <= values.remaining(), "its values end early");
    return values;
  }
}
