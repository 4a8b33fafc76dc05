package io.sextant.spark.internal.join;

import io.sextant.spark.internal.layout.Shares;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/**
 * The size of a side, and a fair sample of bounded weight: the items whose scrambled number is at
 * most a threshold, which falls as far as it must. It is a plain class, so that Kryo can move it.
 */
final class Sample implements Serializable {
  private static final long serialVersionUID = 1;

  final long rows;
  final long weight;

  /** Whether any item has keys that must agree. */
  final boolean grouped;

  private final long threshold;
  private final byte[] chunk;

  private Sample(long rows, long weight, boolean grouped, Kept kept) {
    this.rows = rows;
    this.weight = weight;
    this.grouped = grouped;
    threshold = kept.threshold;
    chunk = Chunk.of(kept.items).bytes();
  }

  static Sample of(Iterator<Item> items, long capacity) {
    Kept kept = new Kept(Long.MAX_VALUE, capacity);
    long rows = 0;
    long weight = 0;
    boolean grouped = false;
    for (; items.hasNext(); rows++) {
      Item item = items.next();
      weight += Copy.weight(item);
      grouped |= item.same().length > 0;
      kept.offer(item);
    }
    return new Sample(rows, weight, grouped, kept);
  }

  Sample merge(Sample other, long capacity) {
    Kept kept = new Kept(Math.min(threshold, other.threshold), capacity);
    List.of(this, other)
        .forEach(part -> part.chunk().copies().forEach(copy -> kept.offer(copy.item())));
    return new Sample(rows + other.rows, weight + other.weight, grouped || other.grouped, kept);
  }

  boolean isWhole() {
    return chunk().count() == rows;
  }

  Chunk chunk() {
    return new Chunk(chunk);
  }

  /** Returns up to so many items in a random order; at least one, if the side has any. */
  List<Item> take(int most) {
    Chunk all = chunk();
    double reach = threshold * Math.min(1, 2.0 * Math.max(most, 64) / all.count());
    return all.copies().stream()
        .map(Copy::item)
        .filter(item -> lot(item) <= reach)
        .sorted(Comparator.comparingLong(Sample::lot))
        .limit(most)
        .toList();
  }

  /** Is unlike the hashes that choose bands and strips. */
  private static long lot(Item item) {
    return Shares.scramble(Shares.scramble(item.number())) >>> 1;
  }

  private static final class Kept {
    final List<Item> items = new ArrayList<>();
    long threshold;
    private final long capacity;
    private long weight;

    Kept(long threshold, long capacity) {
      this.threshold = threshold;
      this.capacity = capacity;
    }

    void offer(Item item) {
      if (lot(item) > threshold) {
        return;
      }
      items.add(item);
      weight += Copy.weight(item);
      while (weight > capacity && items.size() > 1) {
        long least = items.stream().mapToLong(Sample::lot).min().orElseThrow();
        if (least == threshold) {
          return;
        }
        threshold = Math.max(least, threshold / 2);
        items.removeIf(each -> lot(each) > threshold);
        weight = items.stream().mapToLong(Copy::weight).sum();
      }
    }
  }
}
