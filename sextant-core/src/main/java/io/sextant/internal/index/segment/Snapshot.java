package io.sextant.internal.index.segment;

import io.sextant.Entry;
import io.sextant.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * An index at one moment. Immutable.
 *
 * @param slices at least one; each one's ids are above those of the one before
 */
public record Snapshot<T>(List<LiveSegment<T>> slices, long nextId, Map<String, String> notes) {
  public Snapshot {
    slices = List.copyOf(slices);
  }

  public Snapshot<T> with(List<LiveSegment<T>> others) {
    return new Snapshot<>(others, nextId, notes);
  }

  public List<Segment<T>> segments() {
    return slices.stream().map(LiveSegment::segment).toList();
  }

  public long live() {
    return slices.stream().mapToLong(LiveSegment::live).sum();
  }

  public Plan plan() {
    return Collections.max(slices, Comparator.comparingInt(LiveSegment::live))
        .segment()
        .main()
        .plan();
  }

  public LongStream ids() {
    return slices.stream()
        .flatMapToLong(slice -> slice.livePlaces().mapToLong(slice.roster().ids::get));
  }

  public Ids allIds() {
    LiveSegment<T> first = slices.getFirst();
    if (slices.size() == 1 && first.removed() == null) {
      return first.roster().ids;
    }
    return live() == nextId ? Ids.from(0, Math.toIntExact(nextId)) : Ids.of(ids().toArray());
  }

  /** Returns the position of the only slice that may hold an id. */
  public int sliceOf(long id) {
    int at = slices.size() - 1;
    while (at > 0 && slices.get(at).roster().ids.first() > id) {
      at--;
    }
    return at;
  }

  /** Returns the snapshot less the objects with these ids, which differ. */
  public Snapshot<T> without(long[] ids) {
    List<LiveSegment<T>> left = new ArrayList<>();
    for (LiveSegment<T> slice : slices) {
      int[] places =
          Arrays.stream(ids).mapToInt(slice.roster().ids::placeOf).filter(slice::isLive).toArray();
      left.add(places.length == 0 ? slice : slice.without(places));
    }
    return with(left);
  }

  public Optional<Entry<T>> entry(long id) {
    LiveSegment<T> slice = slices.get(sliceOf(id));
    SegmentIds<T> roster = slice.roster();
    int place = roster.ids.placeOf(id);
    if (!slice.isLive(place)) {
      return Optional.empty();
    }
    List<String> given = roster.labels.keyOf(place);
    String key = given.isEmpty() ? Long.toString(id) : given.getFirst();
    return Optional.of(new Entry<>(roster.get(place), key, roster.labels.cellsOf(place)));
  }

  public boolean hasGivenKeys() {
    return slices.stream().anyMatch(slice -> slice.roster().labels.keys() != null);
  }

  public OptionalLong idOf(String key) {
    for (LiveSegment<T> slice : slices) {
      int place = slice.roster().labels.placeOf(key);
      if (slice.isLive(place)) {
        return OptionalLong.of(slice.roster().ids.get(place));
      }
    }
    long id = number(key);
    LiveSegment<T> slice = slices.get(sliceOf(id));
    int place = slice.roster().ids.placeOf(id);
    return slice.isLive(place) && slice.roster().labels.keyOf(place).isEmpty()
        ? OptionalLong.of(id)
        : OptionalLong.empty();
  }

  /** Returns the id that is written exactly as {@code key}, or -1. */
  private static long number(String key) {
    boolean digits =
        !key.isEmpty() && key.length() <= 18 && key.chars().allMatch(c -> c >= '0' && c <= '9');
    return digits && (key.length() == 1 || key.charAt(0) != '0') ? Long.parseLong(key) : -1;
  }

  /** Returns the mean {@link Segment#drift} of the live objects. */
  public double drift() {
    double total =
        slices.stream().mapToDouble(slice -> slice.live() * slice.segment().drift()).sum();
    return live() == 0 ? 1 : total / live();
  }
}
