package io.sextant;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An object, and the text that an index keeps with it.
 *
 * @param key a name that no other object of the index has. Given null, the key is the object's id
 *     in decimal, which takes no space; if another object has that key, {@code #} is put before it
 *     until it is free. An entry that an index returns always has a key.
 * @param cells any texts, such as the other columns of the object's record
 */
public record Entry<T>(T item, @Nullable String key, List<String> cells) {
  /** Copies the cells, and refuses a null item. */
  public Entry {
    Objects.requireNonNull(item, "item");
    cells = List.copyOf(cells);
  }
}
