package io.sextant.internal.index;

import io.sextant.Hit;
import io.sextant.Plan;
import io.sextant.Statistics;
import io.sextant.embed.ContractiveEmbedding;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.ByDistance;
import io.sextant.internal.search.Goal;
import io.sextant.internal.search.Match;
import io.sextant.internal.search.Searcher;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** What stands behind an {@link io.sextant.Index}: it runs queries, alone or in batches. */
public final class Engine<T> {
  /** One kind of answer to a query. */
  @FunctionalInterface
  private interface Question<T, R> {
    R ask(Searcher<T> searcher, T query);
  }

  private final long objects;
  private final long buildCalls;
  private final boolean threadSafe;
  private final LongAdder queries = new LongAdder();
  private final LongAdder calls = new LongAdder();

  /** Null once closed. Running queries keep their own reference, so closing cannot harm them. */
  private volatile @Nullable Segment<T> current;

  private volatile Plan latestPlan;

  private Engine(Planner.Planned<T> planned, long objects, boolean threadSafe) {
    current = planned.segment();
    latestPlan = planned.segment().main().plan;
    buildCalls = planned.calls();
    this.objects = objects;
    this.threadSafe = threadSafe;
  }

  public static <T> Engine<T> build(
      Collection<? extends T> items,
      Metric<T> metric,
      @Nullable ContractiveEmbedding<T> embedding,
      Settings settings,
      Execution execution) {
    boolean threadSafe = metric.facts().contains(Fact.THREAD_SAFE);
    List<T> list = copy(items, "item");
    Planner.Planned<T> planned =
        new SegmentBuilder<>(new Recipe<>(metric, embedding, settings, execution)).first(list);
    return new Engine<>(planned, list.size(), threadSafe);
  }

  /** Returns a list of the objects, or throws if one is null. */
  public static <T> List<T> copy(Collection<? extends T> objects, String noun) {
    List<T> list = new ArrayList<>(objects);
    int missing = list.indexOf(null);
    if (missing >= 0) {
      throw new NullPointerException(noun + " " + missing + " is null");
    }
    return list;
  }

  public List<Hit<T>> search(T query, Goal goal, Execution execution) {
    return askOne(query, goal, hits(goal), execution);
  }

  public long count(T query, Goal goal, Execution execution) {
    return askOne(query, goal, count(goal), execution);
  }

  public void searchEach(
      List<? extends T> batch,
      Goal goal,
      Execution execution,
      ObjIntConsumer<List<Hit<T>>> receiver) {
    askEach(batch, goal, false, hits(goal), execution, receiver);
  }

  public long[] countAll(List<? extends T> batch, Goal goal, Execution execution) {
    long[] counts = new long[batch.size()];
    askEach(batch, goal, true, count(goal), execution, (count, query) -> counts[query] = count);
    return counts;
  }

  private Question<T, List<Hit<T>>> hits(Goal goal) {
    return (searcher, query) -> {
      List<Match> matches = searcher.search(query, goal);
      List<Hit<T>> hits = new ArrayList<>(matches.size());
      for (int rank = 0; rank < matches.size(); rank++) {
        hits.add(hit(searcher, matches.get(rank)));
      }
      return Collections.unmodifiableList(hits);
    };
  }

  private static <T> Hit<T> hit(Searcher<T> searcher, Match match) {
    return new Hit<>(match.id(), searcher.get(match.row()), match.distance());
  }

  private Question<T, Long> count(Goal goal) {
    return (searcher, query) -> searcher.count(query, goal);
  }

  /** Returns the quickest route for {@code count} more queries, which it may build first. */
  public Route<T> route(Goal goal, long count, Workers workers) {
    Route<T> route = segment().route(goal.radius(), count, workers);
    // Only a change is written, or threads would fight over the cache line.
    if (latestPlan != route.plan) {
      latestPlan = route.plan;
    }
    return route;
  }

  private <R> R askOne(T query, Goal goal, Question<T, R> question, Execution execution) {
    Workers workers = new Workers(execution);
    Route<T> route = route(goal, 1, workers);
    Searcher<T> searcher = route.borrow();
    searcher.cancelBy(workers::checkCancelled);
    R answer = ask(searcher, Objects.requireNonNull(query, "query"), question);
    // A searcher that threw may be in any state, so it is not reused.
    route.giveBack(searcher);
    return answer;
  }

  private <R> void askEach(
      List<? extends T> batch,
      Goal goal,
      boolean counting,
      Question<T, R> question,
      Execution execution,
      ObjIntConsumer<R> receiver) {
    List<T> list = copy(batch, "query");
    Workers workers = new Workers(execution).parallelIf(threadSafe);
    Route<T> route = route(goal, list.size(), workers);
    Searcher<T> first = route.borrow();
    int block = Math.clamp(Math.ceilDiv(list.size(), execution.threads()), 1, first.block());
    route.giveBack(first);
    Queue<Searcher<T>> borrowed = new ConcurrentLinkedQueue<>();
    workers.inBlocks(
        "searching",
        list.size(),
        block,
        () -> {
          Searcher<T> searcher = route.borrow();
          searcher.cancelBy(workers::checkCancelled);
          borrowed.add(searcher);
          return position -> {
            if (block > 1 && position % block == 0) {
              int end = position + Math.min(block, list.size() - position);
              announce(searcher, list, position, end, goal, counting);
            }
            try {
              return ask(searcher, list.get(position), question);
            } catch (InvalidObjectException fault) {
              throw fault.at("query", position);
            }
          };
        },
        receiver);
    borrowed.forEach(route::giveBack);
  }

  private void announce(
      Searcher<T> searcher, List<T> list, int from, int to, Goal goal, boolean counting) {
    try {
      searcher.announce(list.subList(from, to), goal, counting);
    } catch (InvalidObjectException somewhere) {
      for (int position = from; position < to; position++) {
        try {
          searcher.check(list.get(position));
        } catch (InvalidObjectException fault) {
          throw fault.at("query", position);
        }
      }
      throw somewhere;
    }
  }

  private <R> R ask(Searcher<T> searcher, T query, Question<T, R> question) {
    queries.increment();
    try {
      return question.ask(searcher, query);
    } finally {
      calls.add(searcher.takeCalls());
    }
  }

  public Stream<Hit<T>> byDistance(T query, Goal goal, Execution execution) {
    Searcher<T> searcher = route(goal, 1, new Workers(execution)).borrow();
    ByDistance matches = searcher.byDistance(Objects.requireNonNull(query, "query"), goal);
    queries.increment();
    int traits = Spliterator.ORDERED | Spliterator.NONNULL;
    return StreamSupport.stream(
        new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, traits) {
          @Override
          public boolean tryAdvance(Consumer<? super Hit<T>> action) {
            segment();
            searcher.cancelBy(new Workers(execution)::checkCancelled);
            Match match = matches.next();
            calls.add(searcher.takeCalls());
            if (match != null) {
              action.accept(hit(searcher, match));
            }
            return match != null;
          }
        },
        false);
  }

  /** Returns a view of the objects by id. */
  public List<T> objects() {
    Route<T> main = segment().main();
    return new ObjectsById<>(main.store, main.ids);
  }

  public Statistics statistics() {
    Segment<T> segment = current;
    long bytes = segment == null ? 0 : segment.bytes();
    return new Statistics(latestPlan, objects, bytes, buildCalls, queries.sum(), calls.sum());
  }

  public void close() {
    current = null;
  }

  private Segment<T> segment() {
    Segment<T> segment = current;
    if (segment == null) {
      throw new IllegalStateException("the index is closed");
    }
    return segment;
  }
}
