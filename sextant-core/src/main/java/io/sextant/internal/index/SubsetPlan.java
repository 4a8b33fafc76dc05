package io.sextant.internal.index;

import io.sextant.Plan;
import io.sextant.internal.index.build.SegmentBuilder;
import io.sextant.internal.index.build.SegmentPlanner;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.index.segment.LiveSegment;
import io.sextant.internal.index.segment.SegmentIds;
import io.sextant.internal.index.segment.SegmentLabels;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Removed;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.InvalidObjectException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Plans the searches among the allowed objects of one segment. They run on the segment's own filter
 * until the time lost on other objects would have paid for a copy of the allowed ones. The copy is
 * planned like any segment, for the queries seen so far: a scan for a few, and a filter for more.
 *
 * <p>The loss is timed, since it depends less on how many are allowed than on where they lie.
 */
final class SubsetPlan<T> {
  /** One allowed object in so many is copied at once, since a single search may lose more. */
  private static final int RARE = 256;

  /** The share of a search's time that may be lost for good, rather than keep a copy. */
  private static final double TOLERATED = 0.25;

  // A copy with a filter takes about so many nanoseconds: once, for a row, and for a byte.
  private static final double BUILD = 20_000;
  private static final double BUILD_PER_ROW = 150;
  private static final double BUILD_PER_BYTE = 1.5;

  /** A batch is judged by one query in so many, up to {@link #MOST_PROBES}. */
  private static final int PROBE_EVERY = 16;

  private static final int MOST_PROBES = 64;

  /** A copy is planned anew once there have been so many times the queries it was planned for. */
  private static final int GROWTH = 8;

  /** More queries than this, and than there are rows, do not change a plan. */
  private static final int MANY_QUERIES = 4096;

  /**
   * The queries of one call.
   *
   * @param batch empty for a single query
   * @param keyBytes what the key tables of all segments take, if there are several
   */
  record Call<T>(
      Engine<T> engine,
      IndexConfig<T> config,
      AllowedIds allowed,
      SearchGoal goal,
      List<T> batch,
      boolean counting,
      @Nullable LongSupplier keyBytes,
      Workers workers) {
    long count() {
      return Math.max(1, batch.size());
    }
  }

  /**
   * @param whole the objects that were allowed and live when it was made
   * @param live the same, less those in {@code removed}, which are the segment's removals
   * @param planned the number of queries that it was planned for
   */
  private record Copy<T>(
      LiveSegment<T> whole, LiveSegment<T> live, @Nullable Removed removed, long planned) {}

  /** Weak, so that a search which is kept does not keep segments that were merged away. */
  private final WeakReference<SegmentIds<T>> segment;

  private final int size;
  private final double share;
  private final ReentrantLock building = new ReentrantLock();
  private final AtomicLong served = new AtomicLong();

  // The queries that were timed since the last build, and the nanoseconds that they lost.
  private final AtomicLong timed = new AtomicLong();
  private final AtomicLong lost = new AtomicLong();

  private volatile @Nullable Copy<T> copy;
  private volatile boolean refused;

  SubsetPlan(SegmentIds<T> segment, int size) {
    this.segment = new WeakReference<>(segment);
    this.size = size;
    share = (double) size / Math.max(1, segment.ids.size());
  }

  /** With null, says whether the segment is gone. */
  @SuppressWarnings("unchecked") // Only identities are compared.
  boolean isOf(@Nullable SegmentIds<?> other) {
    return segment.refersTo((SegmentIds<T>) other);
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** Picks the quickest way to serve a call, and may make a copy first. */
  Supplier<SegmentSearcher<T>> searchers(LiveSegment<T> live, Call<T> call) {
    Copy<T> known = copyFor(live, call.allowed);
    if (isSettled(known)) {
      return searchers(live, known, call, call.count(), false);
    }
    long queries = served.addAndGet(call.count());
    boolean outgrown = known == null || queries > GROWTH * known.planned;
    // While one thread builds, the others go on as before.
    if (outgrown && pays(live, known, call) && building.tryLock()) {
      try {
        known = build(live, call, call.batch.isEmpty() ? 2 * queries : queries);
      } finally {
        building.unlock();
      }
    }
    timed.addAndGet(call.count());
    return searchers(live, known, call, call.count(), true);
  }

  private boolean isSettled(@Nullable Copy<T> known) {
    return refused || (known != null && known.planned >= Math.max(size, MANY_QUERIES));
  }

  private Supplier<SegmentSearcher<T>> searchers(
      LiveSegment<T> live, @Nullable Copy<T> known, Call<T> call, long count, boolean timing) {
    LiveSegment<T> searched = known == null ? live : known.live;
    AccessPath<T> path =
        searched.segment().path(call.goal.radius(), count, call.keyBytes, call.workers);
    return () -> {
      Meter meter = timing ? new Meter(call.allowed, known != null) : null;
      LongPredicate accepted =
          known != null ? call.allowed.also : meter != null ? meter : call.allowed;
      SearchGoal goal = call.goal.inSegment(accepted, null).withShare(known == null ? share : 1);
      SegmentSearcher<T> searcher =
          call.engine.searcher(searched, path, goal, call.counting, call.workers);
      searcher.onRelease(meter == null ? null : meter::stop);
      return known == null ? searcher : searcher.copiedFrom(live.segmentIds());
    };
  }

  /** Says whether a copy, or a better one, would be paid for by the end of this call. */
  private boolean pays(LiveSegment<T> live, @Nullable Copy<T> known, Call<T> call) {
    Store<T> store = live.segmentIds().store();
    double price = BUILD + size * BUILD_PER_ROW + share * store.bytes() * BUILD_PER_BYTE;
    if (known == null && (call.allowed.eager || share * RARE <= 1)) {
      return true;
    } else if (store.callsUserCode()) {
      // A probe would cost calls, and a copy saves none: only the pass over the filter's rows.
      return share < 0.5 && (double) served.get() * store.size() > price;
    } else if (timed.get() < PROBE_EVERY && call.count() >= PROBE_EVERY) {
      probe(live, known, call, price);
    }
    return lost.get() * (1 + (double) call.count() / Math.max(1, timed.get())) > price;
  }

  /** Times some queries from all over a batch, until they show that a copy pays. */
  private void probe(LiveSegment<T> live, @Nullable Copy<T> known, Call<T> call, double price) {
    int count = (int) Math.min(MOST_PROBES, call.count() / PROBE_EVERY);
    List<T> probes = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      probes.add(call.batch.get((int) ((2 * i + 1) * call.count() / (2L * count))));
    }
    Supplier<SegmentSearcher<T>> searchers = searchers(live, known, call, count, true);
    for (int from = 0, to; from < count && lost.get() * call.count() <= price * count; from = to) {
      SegmentSearcher<T> searcher = searchers.get();
      // A filter that shares its reads gets ever larger blocks, so that a clear case ends soon.
      to = Math.min(count, from + Math.min(searcher.block(), Math.max(4, 2 * from)));
      try {
        searcher.announce(probes.subList(from, to));
        probes.subList(from, to).forEach(searcher::count);
      } catch (InvalidObjectException _) {
        return; // The batch will meet it again, and knows its position.
      }
      call.engine.countCalls(searcher.takeCalls());
      searcher.release();
      timed.addAndGet(to - from);
    }
  }

  private @Nullable Copy<T> build(LiveSegment<T> live, Call<T> call, long queries) {
    IndexConfig<T> config = call.config.using(call.workers.execution());
    AccessPath<T> main = live.segment().main();
    boolean replans = config.settings().plan() == Plan.AUTO && !main.store.callsUserCode();
    // A tree of pivots cannot be cut down without measuring its objects again.
    boolean measures =
        main.store.callsUserCode() && main.plan != Plan.SCAN && main.filter.fitted().isEmpty();
    long room = config.settings().keyBudget(main.filter.bytes());
    if (measures || share * (main.store.bytes() + main.filter.bytes()) > room) {
      refused = true;
      return null;
    }
    int[] places = livePlaces(live, call.allowed);
    SegmentPlanner.Planned<T> planned;
    try {
      planned =
          replans
              ? new SegmentBuilder<>(
                      config.sizedFor(queries, call.goal.radius(), share, config.execution()))
                  .replanned(live.segmentIds(), places)
              : new SegmentBuilder<>(config).reduced(live.segment(), places);
    } catch (BuildSettings.RefusedPlanException _) {
      refused = true;
      return null;
    }
    call.engine.buildCalls.add(planned.calls());
    Ids ids = Ids.of(Arrays.stream(places).mapToLong(live.segmentIds().ids::get).toArray());
    LiveSegment<T> whole = LiveSegment.of(planned.segment(), ids, SegmentLabels.NONE);
    Copy<T> made = new Copy<>(whole, whole, live.removed(), replans ? queries : Integer.MAX_VALUE);
    copy = made;
    timed.set(0);
    lost.set(0);
    return made;
  }

  private static int[] livePlaces(LiveSegment<?> live, AllowedIds allowed) {
    int[] places = allowed.placesIn(live.segmentIds().ids);
    return live.removed() == null ? places : Arrays.stream(places).filter(live::isLive).toArray();
  }

  /** Returns the copy with a snapshot's removals, unless it lacks an object of that snapshot. */
  @SuppressWarnings("ReferenceEquality") // Each change makes new removals.
  private @Nullable Copy<T> copyFor(LiveSegment<T> live, AllowedIds allowed) {
    Copy<T> known = copy;
    if (known == null || known.removed == live.removed()) {
      return known;
    }
    Ids all = live.segmentIds().ids;
    Ids own = known.whole.segmentIds().ids;
    int[] gone = new int[own.size()];
    int count = 0;
    for (int place = 0; place < own.size(); place++) {
      gone[count] = place;
      count += live.isLive(all.placeOf(own.get(place))) ? 0 : 1;
    }
    // A rollback brings objects back, and so does a search that began before their removal.
    boolean complete = own.size() - count == livePlaces(live, allowed).length;
    LiveSegment<T> left =
        count == 0 ? known.whole : known.whole.without(Arrays.copyOf(gone, count));
    Copy<T> updated =
        complete ? new Copy<>(known.whole, left, live.removed(), known.planned) : null;
    copy = updated;
    return updated;
  }

  /** Times one searcher, and counts how many of the objects that it meets are not allowed. */
  private final class Meter implements LongPredicate {
    private final AllowedIds allowed;
    private final boolean onCopy;
    private final long start = System.nanoTime();
    private long met;
    private long others;

    Meter(AllowedIds allowed, boolean onCopy) {
      this.allowed = allowed;
      this.onCopy = onCopy;
    }

    @Override
    public boolean test(long id) {
      met++;
      if (!allowed.has(id)) {
        others++;
        return false;
      }
      return allowed.also == null || allowed.also.test(id);
    }

    void stop() {
      // A filter also spends time on rows that it never offers. A copy may have too weak a plan.
      double wasted = onCopy ? 1 : Math.max(1 - share, (double) others / Math.max(1, met));
      lost.addAndGet((long) ((System.nanoTime() - start) * Math.max(0, wasted - TOLERATED)));
    }
  }
}
