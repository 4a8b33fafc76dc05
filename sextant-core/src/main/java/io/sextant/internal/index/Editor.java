package io.sextant.internal.index;

import io.sextant.Entry;
import io.sextant.IndexInfo;
import io.sextant.run.Execution;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/**
 * Changes an index, for one thread at a time. A change makes a new snapshot aside and publishes it
 * last, so searches never wait, and a change that fails leaves no trace.
 */
public final class Editor<T> {
  private final Engine<T> engine;
  private final ReentrantLock lock = new ReentrantLock();
  private final Footprint<T> footprint = new Footprint<>(null);
  private final long room = Long.MAX_VALUE;

  public Editor(Engine<T> engine) {
    this.engine = engine;
    engine.onSplitSearch(this::mergeIfPaidFor);
  }

  public Engine<T> engine() {
    return engine;
  }

  /** Adds the entries, and returns the first one's id. */
  public long add(Iterator<Entry<T>> entries) {
    return change(
            before -> {
              Addition<T> addition =
                  new Addition<>(engine.recipe, footprint, room, engine.buildCalls, entries);
              Snapshot<T> after = before;
              while (entries.hasNext()) {
                after = settle(addition.extend(after));
              }
              return after;
            })
        .before
        .nextId();
  }

  /** Removes the objects with these ids, and returns how many there were. */
  public long remove(long[] ids) {
    long[] rising = Arrays.stream(ids).sorted().distinct().toArray();
    Change<T> change =
        change(before -> {
          Snapshot<T> after = before.without(rising);
          return after.live() == before.live() ? before : settle(after);
        });
    return change.before.live() - change.after.live();
  }

  public void setNotes(Map<String, String> notes) {
    Map<String, String> sorted = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(notes)));
    change(before -> new Snapshot<>(before.slices(), before.nextId(), sorted));
  }

  public void compact() {
    change(before -> merger(engine.recipe).compact(before));
  }

  private Snapshot<T> settle(Snapshot<T> changed) {
    return merger(engine.recipe).afterChange(changed);
  }

  private Merger<T> merger(Recipe<T> recipe) {
    return new Merger<>(recipe, footprint, room, engine.buildCalls);
  }

  private record Change<T>(Snapshot<T> before, Snapshot<T> after) {}

  private Change<T> change(UnaryOperator<Snapshot<T>> step) {
    enter();
    try {
      Snapshot<T> before = engine.snapshot();
      Snapshot<T> after = step.apply(before);
      engine.publish(after);
      return new Change<>(before, after);
    } finally {
      lock.unlock();
    }
  }

  private void enter() {
    if (lock.isHeldByCurrentThread()) {
      throw new IllegalStateException("the index cannot be changed from inside another change");
    }
    lock.lock();
  }

  /** While one thread merges or changes the index, the others search the segments as they are. */
  private void mergeIfPaidFor(Execution execution, long queries) {
    Snapshot<T> seen = engine.snapshot();
    int from = Merger.paidFor(seen.slices(), queries);
    if (from >= 0 && !lock.isHeldByCurrentThread() && lock.tryLock()) {
      try {
        if (engine.snapshot().slices().equals(seen.slices())) {
          Recipe<T> silent = engine.recipe.using(execution.withProgress((_, _, _) -> {}));
          engine.publish(merger(silent).mergeLast(engine.snapshot(), from));
        }
      } finally {
        lock.unlock();
      }
    }
  }

  public Optional<Entry<T>> entry(long id) {
    return engine.snapshot().entry(id);
  }

  public OptionalLong idOf(String key) {
    return engine.snapshot().idOf(key);
  }

  public LongStream ids() {
    return engine.snapshot().ids();
  }

  public Map<String, String> notes() {
    return engine.snapshot().notes();
  }

  public IndexInfo info() {
    Snapshot<T> now = engine.snapshot();
    return new IndexInfo(
        now.slices().size(),
        now.live(),
        now.slices().stream().mapToLong(Slice::removedCount).sum(),
        now.nextId(),
        now.plan(),
        now.slices().stream().mapToLong(Slice::bytes).sum(),
        now.drift());
  }

  public void close() {
    enter();
    try {
      engine.close();
    } finally {
      lock.unlock();
    }
  }
}
