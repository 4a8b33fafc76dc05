package io.sextant.internal.index.segment;

import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Sequences;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The keys and cells of a segment's objects, by place. Each is a list of texts, kept as UTF-16 code
 * units plus 1, with a 0 after each text. A numbered object has an empty list for its key.
 *
 * @param keys null if all objects are numbered
 * @param cells null if no object has any
 */
public record SegmentLabels(@Nullable KeyTable keys, @Nullable Sequences cells) {
  public static final SegmentLabels NONE = new SegmentLabels(null, null);

  /**
   * Keys, and a hash table with linear probing that finds them.
   *
   * @param slots two for each object, each a place plus 1, or 0 if it is free
   */
  public record KeyTable(Sequences texts, Numbers slots) {
    private static KeyTable of(Sequences texts, IntFunction<List<String>> keyOf, Workers workers) {
      int[] slots = new int[2 * texts.size()];
      for (int place = 0; place < texts.size(); place++) {
        for (String key : keyOf.apply(place)) {
          int slot = home(key, slots.length);
          while (slots[slot] != 0) {
            slot = (slot + 1) % slots.length;
          }
          slots[slot] = place + 1;
        }
      }
      return new KeyTable(texts, Numbers.of(slots, texts.size(), workers));
    }

    private int placeOf(String key) {
      int count = 2 * texts.size();
      int slot = home(key, count);
      for (int probes = 0; probes < count && slots.get(slot) != 0; probes++) {
        int place = (int) slots.get(slot) - 1;
        if (texts.length(place) == key.length() + 1 && read(texts, place).contains(key)) {
          return place;
        }
        slot = (slot + 1) % count;
      }
      return -1;
    }

    /** Part of the file format. {@link String#hashCode} collides too often on short codes. */
    private static int home(String key, int slots) {
      long hash = 0;
      for (int i = 0; i < key.length(); i++) {
        hash = (hash + key.charAt(i) + 1) * 0x9E3779B97F4A7C15L;
        hash ^= hash >>> 29;
      }
      return (int) Long.remainderUnsigned(hash, slots);
    }
  }

  /** Packs the labels of {@code size} objects, whose keys differ. */
  public static SegmentLabels of(
      int size,
      IntFunction<List<String>> keyOf,
      IntFunction<List<String>> cellsOf,
      Workers workers) {
    Sequences keys = pack(size, keyOf, workers);
    return new SegmentLabels(
        keys == null ? null : KeyTable.of(keys, keyOf, workers), pack(size, cellsOf, workers));
  }

  private static @Nullable Sequences pack(
      int size, IntFunction<List<String>> textsOf, Workers workers) {
    int[] lengths = new int[size];
    int largest = -1;
    for (int place = 0; place < size; place++) {
      int[] units = units(textsOf.apply(place));
      lengths[place] = units.length;
      for (int unit : units) {
        largest = Math.max(largest, unit);
      }
    }
    return largest < 0
        ? null
        : Sequences.write(lengths, largest, workers, () -> place -> units(textsOf.apply(place)));
  }

  private static int[] units(List<String> texts) {
    int length = 0;
    for (String text : texts) {
      length = Math.addExact(length, text.length() + 1);
    }
    int[] units = new int[length];
    int next = 0;
    for (String text : texts) {
      for (int i = 0; i < text.length(); i++) {
        units[next++] = text.charAt(i) + 1;
      }
      next++;
    }
    return units;
  }

  private static List<String> read(@Nullable Sequences column, int place) {
    if (column == null) {
      return List.of();
    }
    int[] units = new int[column.length(place)];
    column.read(place, units);
    List<String> texts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (int unit : units) {
      if (unit == 0) {
        texts.add(text.toString());
        text.setLength(0);
      } else {
        text.append((char) (unit - 1));
      }
    }
    return texts;
  }

  public boolean isEmpty() {
    return keys == null && cells == null;
  }

  /** Returns an object's key, or an empty list if it is numbered. */
  public List<String> keyOf(int place) {
    return read(keys == null ? null : keys.texts, place);
  }

  public List<String> cellsOf(int place) {
    return read(cells, place);
  }

  /** Returns the place of the object that was given this key, or -1. */
  int placeOf(String key) {
    return keys == null ? -1 : keys.placeOf(key);
  }

  public long bytes() {
    return (keys == null ? 0 : keys.texts.bytes() + keys.slots.bytes())
        + (cells == null ? 0 : cells.bytes());
  }
}
