package io.sextant.internal.index;

import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.index.segment.SegmentIds;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The ids that a search may find. Unlike a plain predicate they can be counted and listed, so each
 * segment can plan for them. Those plans are kept here, and go when the search does.
 */
public final class AllowedIds implements LongPredicate {
  /** A bitmap serves if it has at most so many bits for each id. */
  private static final int BITS_PER_ID = 1024;

  private final long[] rising;

  /** A bit for each id from the first on, or null if they lie too far apart. */
  private final long @Nullable [] bits;

  /** What the ids must also pass. */
  final @Nullable LongPredicate also;

  /** Whether to give them a segment of their own without weighing its cost. */
  final boolean eager;

  private final List<SubsetPlan<?>> subsets;

  private AllowedIds(
      long[] rising,
      long @Nullable [] bits,
      @Nullable LongPredicate also,
      boolean eager,
      List<SubsetPlan<?>> subsets) {
    this.rising = rising;
    this.bits = bits;
    this.also = also;
    this.eager = eager;
    this.subsets = subsets;
  }

  /** Copies ids, which may repeat and come in any order. Negative ones are left out. */
  public static AllowedIds of(long[] ids) {
    long[] sorted = ids.clone();
    Arrays.sort(sorted);
    int count = 0;
    for (long id : sorted) {
      if (id >= 0 && (count == 0 || id != sorted[count - 1])) {
        sorted[count++] = id;
      }
    }
    long[] rising = count == sorted.length ? sorted : Arrays.copyOf(sorted, count);
    return new AllowedIds(rising, bitmapOf(rising), null, false, new CopyOnWriteArrayList<>());
  }

  private static long @Nullable [] bitmapOf(long[] rising) {
    long span = rising.length == 0 ? 0 : rising[rising.length - 1] - rising[0];
    if (span >= Math.min((long) BITS_PER_ID * rising.length, 1L << 32)) {
      return null;
    }
    long[] bits = new long[(int) (span >>> 6) + 1];
    for (long id : rising) {
      long offset = id - rising[0];
      bits[(int) (offset >>> 6)] |= 1L << offset;
    }
    return bits;
  }

  /**
   * Returns these ids and some later ones, which no segment that these have met can hold. So the
   * plans for those segments still serve.
   */
  public AllowedIds plus(long[] later) {
    if (later.length == 0) {
      return this;
    }
    long[] all = Arrays.copyOf(rising, rising.length + later.length);
    System.arraycopy(later, 0, all, rising.length, later.length);
    return new AllowedIds(all, bitmapOf(all), also, eager, new CopyOnWriteArrayList<>(subsets));
  }

  public int size() {
    return rising.length;
  }

  /** Returns the same ids, which always get segments of their own, as tests need. */
  public AllowedIds eager() {
    return new AllowedIds(rising, bits, also, true, subsets);
  }

  @Override
  public boolean test(long id) {
    return has(id) && (also == null || also.test(id));
  }

  boolean has(long id) {
    if (bits == null) {
      return Arrays.binarySearch(rising, id) >= 0;
    }
    long offset = id - rising[0];
    return offset >>> 6 < bits.length && (bits[(int) (offset >>> 6)] >>> offset & 1) != 0;
  }

  @Override
  public AllowedIds and(LongPredicate other) {
    if (other instanceof AllowedIds more) {
      AllowedIds both = of(Arrays.stream(rising).filter(more::has).toArray());
      both = also == null ? both : both.and(also);
      return more.also == null ? both : both.and(more.also);
    }
    return new AllowedIds(rising, bits, also == null ? other : also.and(other), eager, subsets);
  }

  /** Counts the ids that lie in the range of a segment's, which may have gaps. */
  int countWithin(Ids ids) {
    return ids.size() == 0
        ? 0
        : Math.min(ids.size(), below(ids.get(ids.size() - 1) + 1) - below(ids.first()));
  }

  /** Returns the places of these ids among {@code ids}, in rising order. */
  int[] placesIn(Ids ids) {
    int[] places = new int[countWithin(ids)];
    int count = 0;
    int end = places.length == 0 ? 0 : below(ids.get(ids.size() - 1) + 1);
    for (int at = below(ids.first()); at < end; at++) {
      int place = ids.placeOf(rising[at]);
      if (place >= 0) {
        places[count++] = place;
      }
    }
    return Arrays.copyOf(places, count);
  }

  private int below(long id) {
    int found = Arrays.binarySearch(rising, id);
    return found >= 0 ? found : -found - 1;
  }

  /** Returns the plan for one segment. Racing threads may each make one, which does no harm. */
  @SuppressWarnings("unchecked") // It has the type of its segment.
  <T> SubsetPlan<T> subsetOf(SegmentIds<T> segment) {
    for (SubsetPlan<?> known : subsets) {
      if (known.isOf(segment)) {
        return (SubsetPlan<T>) known;
      }
    }
    subsets.removeIf(known -> known.isOf(null));
    SubsetPlan<T> subset = new SubsetPlan<>(segment, countWithin(segment.ids));
    subsets.add(subset);
    return subset;
  }
}
