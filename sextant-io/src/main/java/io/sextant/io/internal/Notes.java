package io.sextant.io.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The notes of a saved model or index. A list is kept as {@code name.0}, {@code name.1}, ... */
public final class Notes {
  private Notes() {}

  /** Adds each of {@code values} to the notes, as text. */
  public static void putList(Map<String, String> notes, String name, List<?> values) {
    for (int i = 0; i < values.size(); i++) {
      notes.put(name + "." + i, String.valueOf(values.get(i)));
    }
  }

  /** Adds a list of one value, or of none if it is null. */
  public static void putOptional(Map<String, String> notes, String name, @Nullable Object value) {
    putList(notes, name, Stream.ofNullable(value).toList());
  }

  /** Returns a list, which is empty if there is none. */
  public static List<String> list(Map<String, String> notes, String name) {
    List<String> values = new ArrayList<>();
    for (String value; (value = notes.get(name + "." + values.size())) != null; ) {
      values.add(value);
    }
    return values;
  }

  /** Returns a list's first value, or null. */
  public static @Nullable String first(Map<String, String> notes, String name) {
    return notes.get(name + ".0");
  }
}
