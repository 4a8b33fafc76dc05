package io.sextant.internal.index.segment;

import io.sextant.Entry;
import io.sextant.Plan;
import io.sextant.metric.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An index at one moment. Immutable.
 *
 * @param liveSegments at least one; each one's ids are above those of the one before
 * @param metric the one that packed all the segments; compacting gives TF-IDF other weights
 */
public record Snapshot<T>(
    List<LiveSegment<T>> liveSegments, long nextId, Map<String, String> notes, Metric<T> metric) {
  public Snapshot {
    liveSegments = List.copyOf(liveSegments);
  }

  public Snapshot<T> with(List<LiveSegment<T>> others) {
    return new Snapshot<>(others, nextId, notes, metric);
  }

  public List<Segment<T>> segments() {
    return liveSegments.stream().map(LiveSegment::segment).toList();
  }

  public long live() {
    return liveSegments.stream().mapToLong(LiveSegment::live).sum();
  }

  public Plan plan() {
    return Collections.max(liveSegments, Comparator.comparingInt(LiveSegment::live))
        .segment()
        .main()
        .plan();
  }

  public LongStream ids() {
    return liveSegments.stream()
        .flatMapToLong(live -> live.livePlaces().mapToLong(live.segmentIds().ids::get));
  }

  public Stream<T> objects() {
    return liveSegments.stream()
        .flatMap(live -> live.livePlaces().mapToObj(live.segmentIds()::get));
  }

  public Ids allIds() {
    LiveSegment<T> first = liveSegments.getFirst();
    if (liveSegments.size() == 1 && first.removed() == null) {
      return first.segmentIds().ids;
    }
    return live() == nextId ? Ids.from(0, Math.toIntExact(nextId)) : Ids.of(ids().toArray());
  }

  /** Returns the position of the only segment that may hold an id. */
  public int segmentOf(long id) {
    int at = liveSegments.size() - 1;
    while (at > 0 && liveSegments.get(at).segmentIds().ids.first() > id) {
      at--;
    }
    return at;
  }

  /** Returns the snapshot less the objects with these ids, which differ. */
  public Snapshot<T> without(long[] ids) {
    List<LiveSegment<T>> left = new ArrayList<>();
    for (LiveSegment<T> live : liveSegments) {
      int[] places =
          Arrays.stream(ids)
              .mapToInt(live.segmentIds().ids::placeOf)
              .filter(live::isLive)
              .toArray();
      left.add(places.length == 0 ? live : live.without(places));
    }
    return with(left);
  }

  /** Drops the segments that have no objects left, but for the first {@code kept}. One stays. */
  public Snapshot<T> withoutEmpty(int kept) {
    List<LiveSegment<T>> left = new ArrayList<>(liveSegments);
    left.subList(kept, left.size()).removeIf(live -> live.live() == 0);
    return with(left.isEmpty() ? List.of(liveSegments.getLast()) : left);
  }

  /**
   * Puts the segments of a merge in place of those that it was made of, with the removals since.
   *
   * @param frozen an earlier snapshot, whose segments are still the first of this one
   * @param merged the objects of {@code frozen}, in other segments
   */
  public Snapshot<T> adopting(Snapshot<T> frozen, Snapshot<T> merged) {
    // Changes have meanwhile numbered their new models as the merge did.
    int shift = lastModel() - frozen.lastModel();
    List<LiveSegment<T>> adopted = new ArrayList<>();
    for (LiveSegment<T> made : merged.liveSegments) {
      int untouched = frozen.liveSegments.indexOf(made);
      if (untouched >= 0) {
        adopted.add(liveSegments.get(untouched));
        continue;
      }
      Ids ids = made.segmentIds().ids;
      int model = made.segment().fitting().model();
      Segment<T> segment =
          made.segment().withModel(model + (model > frozen.lastModel() ? shift : 0));
      LiveSegment<T> live = LiveSegment.of(segment, ids, made.segmentIds().labels);
      int[] gone = IntStream.range(0, ids.size()).filter(place -> !has(ids.get(place))).toArray();
      adopted.add(gone.length == 0 ? live : live.without(gone));
    }
    adopted.addAll(liveSegments.subList(frozen.liveSegments.size(), liveSegments.size()));
    return with(adopted).withoutEmpty(0);
  }

  /** Returns the highest number that a model has. */
  private int lastModel() {
    return segments().stream().mapToInt(segment -> segment.fitting().model()).max().orElse(0);
  }

  public boolean has(long id) {
    LiveSegment<T> live = liveSegments.get(segmentOf(id));
    return live.isLive(live.segmentIds().ids.placeOf(id));
  }

  public Optional<Entry<T>> entry(long id) {
    LiveSegment<T> live = liveSegments.get(segmentOf(id));
    SegmentIds<T> segmentIds = live.segmentIds();
    int place = segmentIds.ids.placeOf(id);
    if (!live.isLive(place)) {
      return Optional.empty();
    }
    List<String> given = segmentIds.labels.keyOf(place);
    String key = given.isEmpty() ? Long.toString(id) : given.getFirst();
    return Optional.of(new Entry<>(segmentIds.get(place), key, segmentIds.labels.cellsOf(place)));
  }

  /** Returns the cells of the object with this id, without unpacking it. */
  public List<String> cellsOf(long id) {
    SegmentIds<T> segmentIds = liveSegments.get(segmentOf(id)).segmentIds();
    return segmentIds.labels.cellsOf(segmentIds.ids.placeOf(id));
  }

  /** Returns the key of the object with this id, or null if that is the id in decimal. */
  public @Nullable String givenKeyOf(long id) {
    SegmentIds<T> segmentIds = liveSegments.get(segmentOf(id)).segmentIds();
    List<String> given = segmentIds.labels.keyOf(segmentIds.ids.placeOf(id));
    return given.isEmpty() ? null : given.getFirst();
  }

  public boolean hasGivenKeys() {
    return liveSegments.stream().anyMatch(live -> live.segmentIds().labels.keys() != null);
  }

  public OptionalLong idOf(String key) {
    for (LiveSegment<T> live : liveSegments) {
      int place = live.segmentIds().labels.placeOf(key);
      if (live.isLive(place)) {
        return OptionalLong.of(live.segmentIds().ids.get(place));
      }
    }
    long id = number(key);
    LiveSegment<T> live = liveSegments.get(segmentOf(id));
    int place = live.segmentIds().ids.placeOf(id);
    return live.isLive(place) && live.segmentIds().labels.keyOf(place).isEmpty()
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
        liveSegments.stream().mapToDouble(live -> live.live() * live.segment().drift()).sum();
    return live() == 0 ? 1 : total / live();
  }
}
