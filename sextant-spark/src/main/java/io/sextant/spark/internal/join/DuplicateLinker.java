package io.sextant.spark.internal.join;

import io.sextant.spark.internal.item.ContentKey;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.plan.ItemSample;
import io.sextant.spark.internal.task.JoinDefinition;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Links equal items where they lie, so that only one of each batch goes on to a spanning forest.
 * Otherwise a grid would split a much repeated value, and copy it ever more often as it grows.
 */
record DuplicateLinker<T>(JoinDefinition<T> definition, long blockBytes) implements Serializable {
  private static final int SAMPLED = 4096;

  /** Linking takes two more passes, which save time if one in so many items is a duplicate. */
  private static final int COMMON = 8;

  private record Folded(List<Item> kept, List<Link> links) {}

  boolean areCommonIn(ItemSample sample) {
    List<Item> some = sample.take(SAMPLED);
    return fold(some).links.size() > some.size() / COMMON;
  }

  /** Returns the items that stand for the others. */
  Iterator<Item> kept(Iterator<Item> items) {
    return LazyIterators.flatMap(batches(items), batch -> fold(batch).kept.iterator());
  }

  /** Returns a link to each other item. They must come in the order that {@link #kept} saw. */
  Iterator<Link> links(Iterator<Item> items) {
    return LazyIterators.flatMap(batches(items), batch -> fold(batch).links.iterator());
  }

  private Iterator<List<Item>> batches(Iterator<Item> items) {
    return LazyIterators.batches(items, ItemCopy::weight, blockBytes);
  }

  private Folded fold(List<Item> batch) {
    Map<ContentKey, List<Item>> duplicates = new HashMap<>();
    for (Item item : batch) {
      ContentKey key = new ContentKey(new ItemCopy(item));
      duplicates.computeIfAbsent(key, _ -> new ArrayList<>()).add(item);
    }
    Folded folded = new Folded(new ArrayList<>(), new ArrayList<>());
    for (List<Item> equal : duplicates.values()) {
      Item first = equal.getFirst();
      if (equal.size() > 1 && pairsWithItsDuplicates(first)) {
        folded.kept.add(first);
        equal.stream()
            .skip(1)
            .forEach(item -> folded.links.add(new Link(first.number(), item.number(), Double.NaN)));
      } else {
        folded.kept.addAll(equal);
      }
    }
    return folded;
  }

  /** Keys that must differ forbid it, and under some measures an object is far from itself. */
  private boolean pairsWithItsDuplicates(Item item) {
    T object = definition.measure().decode(item.object());
    return item.different().length == 0
        && definition.measure().metric().distance(object, object) <= definition.limits().radius();
  }
}
