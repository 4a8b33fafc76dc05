package io.sextant.internal.index.build;

import io.sextant.DuplicateKeyException;
import io.sextant.Entry;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.index.segment.LiveSegment;
import io.sextant.internal.index.segment.SegmentLabels;
import io.sextant.internal.index.segment.Snapshot;
import io.sextant.internal.run.Workers;
import io.sextant.metric.InvalidObjectException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Adds the objects of one call to an index, a segment at a time. */
public final class Addition<T> {
  private final IndexConfig<T> config;
  private final SegmentMemoryLimit<T> memoryLimit;
  private final LongAdder calls;
  private final Iterator<Entry<T>> input;

  private final boolean replacing;

  /** The objects of this call that earlier segments took. */
  private long taken;

  /**
   * @param calls counts the distance calls that are made
   * @param replacing whether an entry removes the earlier object that has its key
   */
  public Addition(
      IndexConfig<T> config,
      SegmentMemoryLimit<T> memoryLimit,
      LongAdder calls,
      Iterator<Entry<T>> input,
      boolean replacing) {
    this.replacing = replacing;
    this.config = config;
    this.memoryLimit = memoryLimit;
    this.calls = calls;
    this.input = input;
  }

  /** Returns the snapshot with one more segment, of the next objects. There must be some. */
  public Snapshot<T> extend(Snapshot<T> before) {
    List<Entry<T>> entries = read();
    Ids ids = Ids.from(before.nextId(), entries.size());
    long[] replaced = assignKeys(before, entries, ids);
    checkSuits(before, entries.getFirst().item());
    SegmentPlanner.Planned<T> planned = build(before, entries.stream().map(Entry::item).toList());
    calls.add(planned.calls());
    SegmentLabels labels =
        SegmentLabels.of(
            entries.size(),
            place -> givenKey(entries.get(place), ids.get(place)),
            place -> entries.get(place).cells(),
            new Workers(config.execution()));
    List<LiveSegment<T>> liveSegments = new ArrayList<>(before.without(replaced).liveSegments());
    liveSegments.add(LiveSegment.of(planned.segment(), ids, labels));
    taken += entries.size();
    return new Snapshot<>(
        liveSegments, before.nextId() + entries.size(), before.notes(), before.metric());
  }

  private List<Entry<T>> read() {
    List<Entry<T>> entries = new ArrayList<>();
    long bytes = 0;
    do {
      Entry<T> entry = Objects.requireNonNull(input.next(), "entry");
      entries.add(entry);
      bytes += memoryLimit.footprint(entry);
    } while (memoryLimit.holds(entries.size() + 1L, bytes) && input.hasNext());
    return entries;
  }

  /** Checks the first object against the index. Packing checks the others against the first. */
  private void checkSuits(Snapshot<T> before, T first) {
    try {
      before.liveSegments().getFirst().segmentIds().store().newScorer().bind(first);
    } catch (InvalidObjectException fault) {
      throw fault.at("item", taken);
    }
  }

  private SegmentPlanner.Planned<T> build(Snapshot<T> before, List<T> items) {
    try {
      return new SegmentBuilder<>(config).add(before.segments(), items);
    } catch (InvalidObjectException fault) {
      throw fault.position() < 0 ? fault : fault.at("item", taken + fault.position());
    }
  }

  /** Returns the key that must be stored, or an empty list if the id will do. */
  private static List<String> givenKey(Entry<?> entry, long id) {
    String key = entry.key();
    return key == null || key.equals(Long.toString(id)) ? List.of() : List.of(key);
  }

  /**
   * Refuses a given key that is taken, and finds another for an object whose id is taken. Returns
   * the ids of the objects that are replaced.
   */
  private long[] assignKeys(Snapshot<T> before, List<Entry<T>> entries, Ids ids) {
    if (!before.hasGivenKeys()
        && IntStream.range(0, ids.size())
            .allMatch(place -> givenKey(entries.get(place), ids.get(place)).isEmpty())) {
      return new long[0];
    }
    long firstOfCall = ids.first() - taken;
    LongStream.Builder replaced = LongStream.builder();
    Set<String> seen = HashSet.newHashSet(entries.size());
    for (int place = 0; place < entries.size(); place++) {
      Entry<T> entry = entries.get(place);
      String key = Objects.requireNonNullElse(entry.key(), Long.toString(ids.get(place)));
      OptionalLong old = replacing && entry.key() != null ? before.idOf(key) : OptionalLong.empty();
      if (old.isPresent() && old.getAsLong() < firstOfCall && seen.add(key)) {
        replaced.add(old.getAsLong());
        continue;
      }
      while (!seen.add(key) || before.idOf(key).isPresent()) {
        if (entry.key() != null) {
          throw new DuplicateKeyException(key, taken + place);
        }
        key = "#" + key;
        entries.set(place, new Entry<>(entry.item(), key, entry.cells()));
      }
    }
    return replaced.build().toArray();
  }
}
