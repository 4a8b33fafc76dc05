package io.sextant.io.internal.record;

import io.sextant.internal.storage.CompactList;
import io.sextant.metric.Bits;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;

/**
 * Collects objects of one class, and lays each block of short texts, vectors or bit strings end to
 * end. Millions of small objects would take several times the memory, and collecting garbage among
 * them would take longer than parsing them.
 */
public final class PackedList<T> extends CompactList<T> {
  private static final int BLOCK = 1 << 10;

  /** Longer objects stay as they are: they have little to save, and would be slow to copy out. */
  private static final int MEAN_BYTES = 128;

  /** Each gives the object at a place in its block. */
  private final List<IntFunction<?>> blocks = new ArrayList<>();

  private List<T> last = new ArrayList<>();

  public void append(T object) {
    last.add(object);
    if (last.size() == BLOCK) {
      blocks.add(pack(last));
      last = new ArrayList<>(BLOCK);
    }
  }

  /** Adds the first {@code count} objects of a view, which is kept in place of packing them. */
  public void appendAll(IntFunction<T> view, int count) {
    for (int next = 0; next < count; ) {
      int first = next;
      if (last.isEmpty() && count - first >= BLOCK) {
        blocks.add(i -> view.apply(first + i));
        next += BLOCK;
      } else {
        append(view.apply(next++));
      }
    }
  }

  @Override
  public int size() {
    return blocks.size() * BLOCK + last.size();
  }

  @Override
  @SuppressWarnings("unchecked") // A block gives objects of the class that it was given.
  public T get(int index) {
    int block = Objects.checkIndex(index, size()) / BLOCK;
    return block < blocks.size()
        ? (T) blocks.get(block).apply(index % BLOCK)
        : last.get(index % BLOCK);
  }

  @SuppressWarnings("unchecked") // All are of the first one's class.
  private static IntFunction<?> pack(List<?> block) {
    return switch (block.getFirst()) {
      case String _ -> packTexts((List<String>) block);
      case Bits first -> packBits((List<Bits>) block, first);
      case double[] _ -> packArrays(block, double.class, Double.BYTES);
      case float[] _ -> packArrays(block, float.class, Float.BYTES);
      case byte[] _ -> packArrays(block, byte.class, Byte.BYTES);
      default -> block::get;
    };
  }

  private static IntFunction<?> packTexts(List<String> texts) {
    int[] starts = starts(texts, String::length, 1);
    if (starts.length == 0) {
      return texts::get;
    }
    String joined = String.join("", texts);
    return i -> joined.substring(starts[i], starts[i + 1]);
  }

  private static IntFunction<?> packArrays(List<?> arrays, Class<?> number, int numberBytes) {
    int[] starts = starts(arrays, Array::getLength, numberBytes);
    if (starts.length == 0) {
      return arrays::get;
    }
    Object joined = Array.newInstance(number, starts[BLOCK]);
    for (int i = 0; i < BLOCK; i++) {
      System.arraycopy(arrays.get(i), 0, joined, starts[i], starts[i + 1] - starts[i]);
    }
    return i -> {
      int length = starts[i + 1] - starts[i];
      Object array = Array.newInstance(number, length);
      System.arraycopy(joined, starts[i], array, 0, length);
      return array;
    };
  }

  private static IntFunction<?> packBits(List<Bits> strings, Bits first) {
    int width = first.width();
    int words = first.words();
    if (words * Long.BYTES > MEAN_BYTES) {
      return strings::get;
    }
    long[] joined = new long[BLOCK * words];
    for (int i = 0; i < BLOCK; i++) {
      Bits bits = strings.get(i);
      if (bits.width() != width) {
        return strings::get;
      }
      for (int word = 0; word < words; word++) {
        joined[i * words + word] = bits.word(word);
      }
    }
    return i -> Bits.of(Arrays.copyOfRange(joined, i * words, (i + 1) * words), width);
  }

  /** Returns where each object would start, and then the end; or nothing if they are too long. */
  private static <T> int[] starts(List<T> block, ToIntFunction<T> length, int unitBytes) {
    int[] starts = new int[BLOCK + 1];
    for (int i = 0; i < BLOCK; i++) {
      long end = (long) starts[i] + length.applyAsInt(block.get(i));
      if (end * unitBytes > BLOCK * MEAN_BYTES) {
        return new int[0];
      }
      starts[i + 1] = (int) end;
    }
    return starts;
  }
}
