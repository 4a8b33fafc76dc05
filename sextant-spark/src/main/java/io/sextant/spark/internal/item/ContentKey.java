package io.sextant.spark.internal.item;

import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Is equal to any copy of the same object with the same keys. It sorts, should hashes collide. */
public record ContentKey(ItemCopy copy) implements Comparable<ContentKey> {
  private static final Comparator<Item> ORDER =
      Comparator.comparing(Item::object, Arrays::compare)
          .thenComparing(Item::same, Arrays::compare)
          .thenComparing(Item::different, (a, b) -> Arrays.compare(a, b, Arrays::compare));

  @Override
  public int compareTo(ContentKey other) {
    return ORDER.compare(copy.item(), other.copy.item());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ContentKey that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    Item item = copy.item();
    return Arrays.deepHashCode(new Object[] {item.object(), item.same(), item.different()});
  }
}
