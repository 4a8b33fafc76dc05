package io.sextant.internal.index;

import io.sextant.Hit;
import io.sextant.Plan;
import io.sextant.Statistics;
import io.sextant.internal.index.build.Merger;
import io.sextant.internal.index.build.SegmentBuilder;
import io.sextant.internal.index.build.SegmentMemoryLimit;
import io.sextant.internal.index.build.SegmentPlanner;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.index.segment.LiveList;
import io.sextant.internal.index.segment.LiveSegment;
import io.sextant.internal.index.segment.SegmentLabels;
import io.sextant.internal.index.segment.Snapshot;
import io.sextant.internal.metric.MetricWorkers;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.BatchDriver;
import io.sextant.internal.search.SearchGoal;
import io.sextant.internal.storage.CompactList;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Similarity;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.ObjIntConsumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Runs an {@link io.sextant.Index}'s queries, alone or in batches, each call on one snapshot. */
public final class Engine<T> {

  private final IndexConfig<T> config;
  final LongAdder buildCalls = new LongAdder();
  private final Similarity.Scale scale;
  private final LongAdder queries = new LongAdder();
  private final LongAdder calls = new LongAdder();

  /** Null once closed. Running queries keep their own reference, so closing cannot harm them. */
  private volatile @Nullable Snapshot<T> current;

  /** The objects of {@code snapshot} in one segment, as joins need them. */
  private record Whole<T>(Snapshot<T> snapshot, Snapshot<T> merged) {}

  /** What a join has merged. It serves later ones, also on copies, until the index changes. */
  private volatile AtomicReference<@Nullable Whole<T>> whole = new AtomicReference<>();

  /** Is told when {@link #path} has merged the segments. */
  private Consumer<Snapshot<T>> onWhole = _ -> {};

  private volatile long objects;
  private volatile Plan latestPlan;

  /** Is told of queries that are about to run on several segments, and may merge them first. */
  private volatile ObjLongConsumer<Execution> onMultiSegmentSearch = (_, _) -> {};

  Engine(IndexConfig<T> config, Snapshot<T> snapshot) {
    this.config = config;
    scale = config.similarityScale();
    current = snapshot;
    objects = snapshot.live();
    latestPlan = snapshot.plan();
  }

  /** Builds an index of one segment. */
  public static <T> Engine<T> build(IndexConfig<T> config, Collection<? extends T> items) {
    return build(config, items, SegmentLabels.NONE);
  }

  /** As the other, with the items' keys and cells. */
  public static <T> Engine<T> build(
      IndexConfig<T> config, Collection<? extends T> items, SegmentLabels labels) {
    List<T> list = copy(items, "item");
    SegmentPlanner.Planned<T> planned = new SegmentBuilder<>(config).first(list);
    LiveSegment<T> only = LiveSegment.of(planned.segment(), Ids.from(0, list.size()), labels);
    Engine<T> engine =
        new Engine<>(config, new Snapshot<>(List.of(only), list.size(), Map.of(), config.metric()));
    engine.buildCalls.add(planned.calls());
    return engine;
  }

  /** Returns a list of the objects that will not change, or throws if one is null. */
  public static <T> List<T> copy(Collection<? extends T> objects, String noun) {
    if (objects instanceof CompactList<? extends T> compact) {
      @SuppressWarnings("unchecked") // Nothing can be added to it.
      List<T> same = (List<T>) compact;
      return same;
    }
    List<T> list = new ArrayList<>(objects);
    int missing = list.indexOf(null);
    if (missing >= 0) {
      throw new NullPointerException(noun + " " + missing + " is null");
    }
    return list;
  }

  public List<Hit<T>> search(T query, SearchGoal goal, Execution execution) {
    return runOne(query, goal, Engine::hits, execution);
  }

  public long count(T query, SearchGoal goal, Execution execution) {
    return runOne(query, goal, SnapshotSearcher::count, execution);
  }

  public void searchEach(
      List<? extends T> batch,
      SearchGoal goal,
      Execution execution,
      ObjIntConsumer<List<Hit<T>>> receiver) {
    runBatch(batch, goal, false, Engine::hits, execution, receiver);
  }

  /** As {@link #searchEach}, without the objects. One query needs no driver of batches. */
  public void neighboursOfEach(
      List<? extends T> batch,
      SearchGoal goal,
      Execution execution,
      ObjIntConsumer<Neighbours> receiver) {
    if (batch.size() != 1) {
      AtomicLong hits = new AtomicLong();
      BiFunction<SnapshotSearcher<T>, T, Neighbours> limited =
          (searcher, query) -> {
            Neighbours found = searcher.neighbours(query);
            goal.checkAllowed(hits.addAndGet(found.size()));
            return found;
          };
      boolean unlimited = goal.allowedHits() == SearchGoal.UNLIMITED;
      runBatch(
          batch,
          goal,
          false,
          unlimited ? SnapshotSearcher::neighbours : limited,
          execution,
          receiver);
      return;
    }
    Neighbours found;
    try {
      found = runOne(batch.getFirst(), goal, SnapshotSearcher::neighbours, execution);
    } catch (InvalidObjectException fault) {
      throw fault.at("query", 0);
    }
    goal.checkAllowed(found.size());
    receiver.accept(found, 0);
  }

  public long[] countAll(List<? extends T> batch, SearchGoal goal, Execution execution) {
    long[] counts = new long[batch.size()];
    runBatch(
        batch,
        goal,
        true,
        SnapshotSearcher::count,
        execution,
        (count, query) -> counts[query] = count);
    return counts;
  }

  private static <T> List<Hit<T>> hits(SnapshotSearcher<T> searcher, T query) {
    return Collections.unmodifiableList(searcher.hits(query));
  }

  /**
   * Returns whether the objects are the rows of one segment, so that {@link #path} need not merge.
   */
  public boolean isWhole() {
    List<LiveSegment<T>> liveSegments = snapshot().liveSegments();
    return liveSegments.size() == 1 && liveSegments.getFirst().removed() == null;
  }

  /**
   * Returns the quickest path for {@code count} more queries over all the objects, which it numbers
   * from 0 in the order of their ids. It may first merge the segments, and build a table.
   */
  public AccessPath<T> path(SearchGoal goal, long count, Workers workers) {
    if (!isWhole()) {
      Merger<T> merger =
          new Merger<>(
              configOf(snapshot()).using(workers.execution()),
              SegmentMemoryLimit.unlimited(),
              UnaryOperator.identity(),
              buildCalls);
      publish(merger.merge(snapshot(), 0, snapshot().liveSegments().size()));
      onWhole.accept(snapshot());
    }
    return noted(
        snapshot().liveSegments().getFirst().segment().path(goal.radius(), count, workers));
  }

  private AccessPath<T> noted(AccessPath<T> path) {
    // Writing only a change keeps the threads from contending for the cache line.
    if (latestPlan != path.plan()) {
      latestPlan = path.plan();
    }
    return path;
  }

  /** Takes a snapshot and picks its paths for a batch, or for one query if that is null. */
  private Supplier<SnapshotSearcher<T>> searchers(
      SearchGoal goal, @Nullable List<T> batch, boolean counting, Workers workers) {
    long count = batch == null ? 1 : batch.size();
    Snapshot<T> now = snapshot();
    List<LiveSegment<T>> liveSegments = now.liveSegments();
    if (goal.accepted() instanceof AllowedIds allowed && count > 0) {
      LongSupplier keyBytes = liveSegments.size() > 1 ? keyBytesOf(liveSegments) : null;
      List<T> known = batch == null ? List.of() : batch;
      return subsetSearchers(
          liveSegments,
          new SubsetPlan.Call<>(
              this, configOf(now), allowed, goal, known, counting, keyBytes, workers));
    } else if (liveSegments.size() > 1) {
      return multiSegmentSearchers(goal, count, counting, workers);
    }
    LiveSegment<T> only = liveSegments.getFirst();
    AccessPath<T> path = noted(only.segment().path(goal.radius(), count, workers));
    return () -> searcher(only, path, goal, counting, workers);
  }

  SegmentSearcher<T> searcher(
      LiveSegment<T> live, AccessPath<T> path, SearchGoal goal, boolean counting, Workers workers) {
    return new SegmentSearcher<>(live, path, goal, counting, scale, workers);
  }

  /** Returns an engine of the present objects, which later changes do not reach. */
  Engine<T> copy(Execution execution) {
    Snapshot<T> now = snapshot();
    Engine<T> copy = new Engine<>(configOf(now).using(execution), now);
    copy.whole = whole;
    return copy;
  }

  /** Returns what builds more segments for a snapshot. */
  IndexConfig<T> configOf(Snapshot<T> snapshot) {
    return config.withMetric(snapshot.metric());
  }

  void countCalls(long more) {
    calls.add(more);
  }

  private static LongSupplier keyBytesOf(List<? extends LiveSegment<?>> liveSegments) {
    return () -> liveSegments.stream().mapToLong(live -> live.segment().keyBytes()).sum();
  }

  /** Plans each segment for its allowed objects, and leaves out later segments that have none. */
  private Supplier<SnapshotSearcher<T>> subsetSearchers(
      List<LiveSegment<T>> liveSegments, SubsetPlan.Call<T> call) {
    List<Supplier<SegmentSearcher<T>>> parts = new ArrayList<>(liveSegments.size());
    for (LiveSegment<T> live : liveSegments) {
      SubsetPlan<T> subset = call.allowed().subsetOf(live.segmentIds());
      if (parts.isEmpty() || !subset.isEmpty()) {
        parts.add(subset.searchers(live, call));
      }
    }
    return parts.size() == 1
        ? parts.getFirst()::get
        : () -> new MultiSegmentSearcher<>(parts.stream().map(Supplier::get).toList(), call.goal());
  }

  private Supplier<SnapshotSearcher<T>> multiSegmentSearchers(
      SearchGoal goal, long count, boolean counting, Workers workers) {
    onMultiSegmentSearch.accept(workers.execution(), count);
    List<LiveSegment<T>> liveSegments = snapshot().liveSegments();
    List<AccessPath<T>> paths = new ArrayList<>(liveSegments.size());
    LongSupplier keyBytes = keyBytesOf(liveSegments);
    for (LiveSegment<T> live : liveSegments) {
      paths.add(live.segment().path(goal.radius(), count, keyBytes, workers));
    }
    noted(paths.getFirst());
    return () -> {
      List<SegmentSearcher<T>> each = new ArrayList<>(liveSegments.size());
      for (int i = 0; i < liveSegments.size(); i++) {
        each.add(searcher(liveSegments.get(i), paths.get(i), goal, counting, workers));
      }
      return new MultiSegmentSearcher<>(each, goal);
    };
  }

  private <R> R runOne(
      T query,
      SearchGoal goal,
      BiFunction<SnapshotSearcher<T>, T, R> operation,
      Execution execution) {
    SnapshotSearcher<T> searcher = searchers(goal, null, false, new Workers(execution)).get();
    Objects.requireNonNull(query, "query");
    queries.increment();
    R answer;
    try {
      answer = operation.apply(searcher, query);
    } finally {
      calls.add(searcher.takeCalls());
    }
    searcher.release();
    return answer;
  }

  private <R> void runBatch(
      List<? extends T> batch,
      SearchGoal goal,
      boolean counting,
      BiFunction<SnapshotSearcher<T>, T, R> operation,
      Execution execution,
      ObjIntConsumer<R> receiver) {
    List<T> list = copy(batch, "query");
    Workers workers = MetricWorkers.of(config.metric(), execution);
    Supplier<SnapshotSearcher<T>> searchers = searchers(goal, list, counting, workers);

    BatchDriver<T, SnapshotSearcher<T>> driver =
        new BatchDriver<>(workers, searchers, list.size(), (_, step) -> list.get(step), calls);
    BatchDriver.Task<T, SnapshotSearcher<T>, R> task =
        (searcher, step, query) -> {
          try {
            return operation.apply(searcher, query);
          } catch (InvalidObjectException fault) {
            throw fault.at("query", step);
          }
        };
    try {
      driver.run("searching", () -> task, receiver);
    } finally {
      queries.add(driver.started());
    }
  }

  public Stream<Hit<T>> byDistance(T query, SearchGoal goal, Execution execution) {
    SnapshotSearcher<T> searcher = searchers(goal, null, false, new Workers(execution)).get();
    Supplier<@Nullable Hit<T>> hits = searcher.byDistance(Objects.requireNonNull(query, "query"));
    queries.increment();
    int traits = Spliterator.ORDERED | Spliterator.NONNULL;
    return StreamSupport.stream(
        new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, traits) {
          @Override
          public boolean tryAdvance(Consumer<? super Hit<T>> action) {
            snapshot();
            searcher.cancelBy(new Workers(execution));
            Hit<T> hit = hits.get();
            calls.add(searcher.takeCalls());
            if (hit != null) {
              action.accept(hit);
            }
            return hit != null;
          }
        },
        false);
  }

  /** Returns the present objects, for joins and clusters. Later changes do not reach them. */
  public JoinInput<T> joinInput() {
    Snapshot<T> frozen = snapshot();
    AtomicReference<@Nullable Whole<T>> shared = whole;
    Supplier<Engine<T>> engines =
        () -> {
          snapshot();
          Whole<T> known = shared.get();
          Engine<T> own =
              new Engine<>(
                  config, known != null && known.snapshot.equals(frozen) ? known.merged : frozen);
          own.onWhole = merged -> shared.set(new Whole<>(frozen, merged));
          return own;
        };
    return new JoinInput<>(
        new LiveList<>(frozen.liveSegments()), frozen.allIds(), configOf(frozen), engines);
  }

  public long size() {
    return objects;
  }

  public Statistics statistics() {
    Snapshot<T> snapshot = current;
    long bytes =
        snapshot == null
            ? 0
            : snapshot.liveSegments().stream().mapToLong(live -> live.segmentIds().bytes()).sum();
    return new Statistics(latestPlan, objects, bytes, buildCalls.sum(), queries.sum(), calls.sum());
  }

  void onMultiSegmentSearch(ObjLongConsumer<Execution> listener) {
    onMultiSegmentSearch = listener;
  }

  /** Lets later calls see {@code snapshot}. One thread at a time may publish or close. */
  void publish(Snapshot<T> snapshot) {
    whole = isAt(snapshot) ? whole : new AtomicReference<>();
    current = snapshot;
    objects = snapshot.live();
    latestPlan = snapshot.plan();
  }

  boolean isClosed() {
    return current == null;
  }

  @SuppressWarnings("ReferenceEquality") // Each change and merge makes a new snapshot.
  boolean isAt(Snapshot<T> snapshot) {
    return current == snapshot;
  }

  @Nullable Snapshot<T> snapshotIfOpen() {
    return current;
  }

  public void close() {
    current = null;
    whole = new AtomicReference<>();
  }

  Snapshot<T> snapshot() {
    Snapshot<T> snapshot = current;
    if (snapshot == null) {
      throw new IllegalStateException("the index is closed");
    }
    return snapshot;
  }
}
