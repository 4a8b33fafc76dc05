package io.sextant.spark.internal.plan;

import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.ItemChunk;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.layout.Partitioning;
import io.sextant.spark.internal.task.JoinDefinition;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/**
 * The size of a side, and a fair sample of bounded weight: the items whose scrambled number is at
 * most a threshold, which falls as far as it must. It is a plain class, so that Kryo can move it.
 */
public final class ItemSample implements Serializable {
  private static final long serialVersionUID = 1;

  public final long rows;
  public final long weight;

  /** The range of the shapes of the items that have keys that must agree; empty if none has. */
  private final long leastShape;

  private final long greatestShape;

  private final long threshold;
  private final byte[] chunk;

  private ItemSample(long rows, long weight, long leastShape, long greatestShape, Reservoir kept) {
    this.rows = rows;
    this.weight = weight;
    this.leastShape = leastShape;
    this.greatestShape = greatestShape;
    threshold = kept.threshold;
    chunk = ItemChunk.of(kept.items).bytes();
  }

  public static ItemSample of(Iterator<Item> items, JoinDefinition<?> definition, long capacity) {
    Reservoir kept = new Reservoir(Long.MAX_VALUE, capacity);
    long rows = 0;
    long weight = 0;
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (; items.hasNext(); rows++) {
      Item item = items.next();
      weight += ItemCopy.weight(item);
      if (item.same().length > 0) {
        long shape = definition.shapeOf(item);
        least = Math.min(least, shape);
        greatest = Math.max(greatest, shape);
      }
      kept.offer(item);
    }
    return new ItemSample(rows, weight, least, greatest, kept);
  }

  public ItemSample merge(ItemSample other, long capacity) {
    Reservoir kept = new Reservoir(Math.min(threshold, other.threshold), capacity);
    List.of(this, other)
        .forEach(part -> part.chunk().copies().forEach(copy -> kept.offer(copy.item())));
    return new ItemSample(
        rows + other.rows,
        weight + other.weight,
        Math.min(leastShape, other.leastShape),
        Math.max(greatestShape, other.greatestShape),
        kept);
  }

  /** Returns whether any item has keys that must agree. */
  boolean isGrouped() {
    return leastShape <= greatestShape;
  }

  /** Returns whether the keyed items of two sides differ in length, dimension or width. */
  boolean hasMixedShapes(ItemSample other) {
    return Math.min(leastShape, other.leastShape) < Math.max(greatestShape, other.greatestShape);
  }

  public boolean isWhole() {
    return chunk().count() == rows;
  }

  public ItemChunk chunk() {
    return new ItemChunk(chunk);
  }

  /** Returns up to so many items in a random order; at least one, if the side has any. */
  public List<Item> take(int most) {
    ItemChunk all = chunk();
    double reach = threshold * Math.min(1, 2.0 * Math.max(most, 64) / all.count());
    return all.copies().stream()
        .map(ItemCopy::item)
        .filter(item -> rank(item) <= reach)
        .sorted(Comparator.comparingLong(ItemSample::rank))
        .limit(most)
        .toList();
  }

  /** This differs from the hashes that choose bands and strips. */
  private static long rank(Item item) {
    return Partitioning.scramble(Partitioning.scramble(item.number())) >>> 1;
  }

  private static final class Reservoir {
    final List<Item> items = new ArrayList<>();
    long threshold;
    private final long capacity;
    private long weight;

    Reservoir(long threshold, long capacity) {
      this.threshold = threshold;
      this.capacity = capacity;
    }

    void offer(Item item) {
      if (rank(item) > threshold) {
        return;
      }
      items.add(item);
      weight += ItemCopy.weight(item);
      while (weight > capacity && items.size() > 1) {
        long least = items.stream().mapToLong(ItemSample::rank).min().orElseThrow();
        if (least == threshold) {
          return;
        }
        threshold = Math.max(least, threshold / 2);
        items.removeIf(each -> rank(each) > threshold);
        weight = items.stream().mapToLong(ItemCopy::weight).sum();
      }
    }
  }
}
