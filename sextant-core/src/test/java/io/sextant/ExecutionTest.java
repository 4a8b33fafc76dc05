package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.duel.TestScale;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import io.sextant.run.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Threads, executors, progress, cancellation and closing. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExecutionTest {
  private static final List<Point> POINTS = Point.scatter(5000, 1);
  private static final List<Point> QUERIES = Point.scatter(500, 2);
  private static final Metric<Point> SAFE =
      Metric.of(Point::distanceTo).declaring(Fact.THREAD_SAFE);
  private static final Search FIVE = Search.nearest(5);
  private static final Execution FOUR_THREADS = Execution.defaults().withThreads(4);

  private final AtomicLong calls = new AtomicLong();
  private final Set<Thread> callers = ConcurrentHashMap.newKeySet();
  private final Metric<Point> watched =
      Metric.<Point>of(
              (a, b) -> {
                calls.incrementAndGet();
                callers.add(Thread.currentThread());
                return a.distanceTo(b);
              })
          .declaring(Fact.THREAD_SAFE);

  @Test
  void sixteenThreadsShareOneIndexOfShortAndLongStrings() {
    Random random = new Random(3);
    List<String> texts =
        IntStream.range(0, 700)
            .mapToObj(i -> random.ints(i % 2 == 0 ? 6 : 129, 'a', 'e').toArray())
            .map(letters -> new String(letters, 0, letters.length))
            .toList();
    assertSharable(Spaces.LEVENSHTEIN, texts);
  }

  @Test
  void sixteenThreadsShareOneIndexOfVectors() {
    Random random = new Random(3);
    assertSharable(
        Spaces.EUCLIDEAN, Stream.generate(() -> random.doubles(40).toArray()).limit(700).toList());
  }

  private static <T> void assertSharable(Space<T> space, List<T> objects) {
    List<T> queries = objects.subList(0, TestScale.of(2, 20));
    space.underEveryPlan(
        objects.subList(20, objects.size()),
        index -> {
          List<List<Long>> alone = queries.stream().map(q -> ids(index.nearest(q, 5))).toList();
          Concurrently.run(
              16,
              thread -> {
                for (int i = 0; i < queries.size(); i++) {
                  int q = (i + thread) % queries.size();
                  assertThat(ids(index.nearest(queries.get(q), 5))).isEqualTo(alone.get(q));
                }
              });
        });
  }

  @Test
  void aReceiverHearsEveryQueryInOrderOnTheCallingThread() {
    Index<Point> index = Index.of(POINTS, SAFE);
    Thread caller = Thread.currentThread();
    AtomicInteger next = new AtomicInteger();
    index.searchEach(
        POINTS,
        FIVE.using(FOUR_THREADS),
        (hits, query) -> {
          assertThat(Thread.currentThread()).isSameAs(caller);
          assertThat(query).isEqualTo(next.getAndIncrement());
          assertThat(hits).isEqualTo(index.nearest(POINTS.get(query), 5));
        });
    assertThat(next).hasValue(POINTS.size());
  }

  @Test
  void aFailingReceiverEndsTheBatchBeforeMostQueriesStart() {
    Index<Point> index = Index.of(POINTS, SAFE);
    List<Point> queries = Point.scatter(100_000, 4);
    RuntimeException failure = new IllegalStateException("disk full");
    assertThatThrownBy(() ->
            index.searchEach(
                queries,
                FIVE.using(FOUR_THREADS),
                (hits, query) -> {
                  throw failure;
                }))
        .isSameAs(failure);
    assertThat(index.statistics().queries()).isLessThan(queries.size() / 10);
  }

  @Test
  void oneThreadMeansTheCallingThread() {
    buildAndSearch(Execution.defaults().withThreads(1));
    assertThat(callers).containsExactly(Thread.currentThread());
  }

  @Test
  void workRunsOnlyOnTheCallersExecutor() {
    AtomicInteger tasks = new AtomicInteger();
    try (ExecutorService pool =
        Executors.newFixedThreadPool(3, Thread.ofPlatform().name("borrowed").factory())) {
      buildAndSearch(
          FOUR_THREADS.withExecutor(task -> {
            tasks.incrementAndGet();
            pool.execute(task);
          }));
    }
    callers.remove(Thread.currentThread());
    assertThat(tasks).hasPositiveValue();
    assertThat(callers).allMatch(thread -> thread.getName().equals("borrowed"));
  }

  @Test
  void aSaturatedExecutorOnlySlowsTheWork() {
    Queue<Runnable> stuck = new ConcurrentLinkedQueue<>();
    buildAndSearch(FOUR_THREADS.withExecutor(stuck::add));

    calls.set(0);
    stuck.forEach(Runnable::run);
    assertThat(calls).as("calls by tasks that start after the work is done").hasValue(0);
  }

  @Test
  void anExecutorMayRejectTasksOrRunThemInPlace() {
    buildAndSearch(FOUR_THREADS.withExecutor(Runnable::run));
    buildAndSearch(
        FOUR_THREADS.withExecutor(task -> {
          throw new RejectedExecutionException("queue full");
        }));
  }

  private void buildAndSearch(Execution execution) {
    Index<Point> index = Index.builder(watched).pivots(16).using(execution).build(POINTS);
    Index<Point> scan = Index.builder(SAFE).plan(Plan.SCAN).build(POINTS);
    assertThat(index.searchAll(QUERIES, FIVE)).isEqualTo(scan.searchAll(QUERIES, FIVE));
  }

  @ParameterizedTest
  @MethodSource("io.sextant.duel.Spaces#forThisRun")
  <T> void progressRisesToItsTotal(Space<T> space) {
    List<T> items = space.someItems(1500);
    for (Plan plan : space.plans()) {
      Listener build = new Listener();
      Index<T> index =
          Index.builder(space.metric())
              .plan(plan)
              .using(FOUR_THREADS.withProgress(build))
              .build(items);
      build.assertFinished();
      if (plan == Plan.PIVOTS) {
        assertThat(build.done).isNotEmpty();
      }

      Listener batch = new Listener();
      index.countAll(items.subList(0, 200), FIVE.using(FOUR_THREADS.withProgress(batch)));
      batch.assertFinished();
      assertThat(batch.done.values()).containsExactly(200L);
    }
  }

  @Test
  void cancellingStopsABuildEarly() {
    Execution execution = FOUR_THREADS.cancelWhen(() -> calls.get() > 1000);
    assertCancelled(() -> Index.builder(watched).pivots(200).using(execution).build(POINTS));
    assertThat(calls.get()).isLessThan(20L * POINTS.size());
  }

  @ParameterizedTest
  @EnumSource(names = {"SCAN", "PIVOTS"})
  void cancellingStopsASearchMidwayAndSparesTheIndex(Plan plan) {
    Index<Point> index = Index.builder(watched).plan(plan).build(POINTS);
    Search everything = Search.within(2).using(FOUR_THREADS.cancelWhen(() -> calls.get() > 100));

    calls.set(0);
    assertCancelled(() -> index.search(QUERIES.getFirst(), everything));
    assertThat(calls.getAndSet(0)).isLessThan(POINTS.size() / 2);
    assertCancelled(() -> index.searchAll(QUERIES, everything));
    assertThat(calls.getAndSet(0)).isLessThan(4L * POINTS.size());
    assertThat(index.count(QUERIES.getFirst(), 2)).isEqualTo(POINTS.size());
  }

  @ParameterizedTest
  @MethodSource("io.sextant.duel.Spaces#forThisRun")
  <T> void everySearchHeedsCancellingInterruptsAndClosing(Space<T> space) {
    List<T> items = space.someItems(600);
    Execution cancelled = FOUR_THREADS.cancelWhen(() -> true);
    space.underEveryPlan(
        items,
        index -> {
          everySearch(index, items, FIVE.using(cancelled)).forEach(ExecutionTest::assertCancelled);
          for (ThrowingCallable search : everySearch(index, items, FIVE)) {
            Thread.currentThread().interrupt();
            assertCancelled(search);
            assertThat(Thread.interrupted()).as("the interrupt flag is kept").isTrue();
          }
          assertThat(index.search(items.getFirst(), FIVE)).hasSize(5);

          index.close(); // The harness closes it again, which must be harmless.
          for (ThrowingCallable search : everySearch(index, items, FIVE)) {
            assertThatIllegalStateException().isThrownBy(search).withMessageContaining("closed");
          }
        });
  }

  @Test
  void anInterruptStopsABuild() {
    Thread caller = Thread.currentThread();
    Metric<Point> interrupting =
        (a, b) -> {
          if (calls.incrementAndGet() == 1000) {
            caller.interrupt();
          }
          return a.distanceTo(b);
        };
    assertCancelled(() ->
        Index.builder(interrupting.declaring(Fact.THREAD_SAFE))
            .pivots(200)
            .using(FOUR_THREADS)
            .build(POINTS));
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void hitsOutliveTheirIndex() {
    List<Hit<String>> hits;
    try (Index<String> index = Index.of(List.of("cat", "dog"), Spaces.LEVENSHTEIN.metric())) {
      hits = index.nearest("cot", 1);
    }
    assertThat(hits).containsExactly(new Hit<>(0, "cat", 1));
  }

  private static <T> List<ThrowingCallable> everySearch(
      Index<T> index, List<T> queries, Search search) {
    return List.of(
        () -> index.search(queries.getFirst(), search),
        () -> index.count(queries.getFirst(), search),
        () -> index.byDistance(queries.getFirst(), search).forEach(hit -> {}),
        () -> index.searchAll(queries, search),
        () -> index.countAll(queries, search));
  }

  private static void assertCancelled(ThrowingCallable call) {
    assertThatExceptionOfType(CancellationException.class).isThrownBy(call);
  }

  private static List<Long> ids(List<? extends Hit<?>> hits) {
    return hits.stream().map(Hit::id).toList();
  }

  /** Notes every breach of the contract of {@link Progress}. */
  private static final class Listener implements Progress {
    final Map<String, Long> done = new HashMap<>();
    private final Map<String, Long> totals = new HashMap<>();
    private final List<String> breaches = new ArrayList<>();
    private final AtomicInteger inside = new AtomicInteger();

    @Override
    public void update(String stage, long steps, long total) {
      boolean overlaps = inside.incrementAndGet() > 1;
      synchronized (this) {
        if (overlaps || steps < done.getOrDefault(stage, 0L) || steps > total) {
          breaches.add("%s at %d of %d, overlapping: %s".formatted(stage, steps, total, overlaps));
        }
        done.put(stage, steps);
        totals.put(stage, total);
      }
      inside.decrementAndGet();
    }

    synchronized void assertFinished() {
      assertThat(breaches).isEmpty();
      assertThat(done).isEqualTo(totals);
    }
  }
}
