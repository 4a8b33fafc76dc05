package io.sextant.internal.search;

import io.sextant.internal.run.Workers;
import io.sextant.metric.InvalidObjectException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Runs a batch of queries: the one loop under batch searches, joins and clusters. Each thread has a
 * searcher of its own, and takes the queries in blocks that the filter can serve in one pass. The
 * queries are numbered by <em>steps</em>, so their order is the caller's choice.
 */
public final class BatchDriver<T, S extends BatchSearcher<T>> {
  /** Fetches the query of a step, on any thread. */
  public interface Queries<T, S> {
    T get(S searcher, int step);
  }

  /** Searches for one query after another, on one thread. */
  public interface Task<T, S, R> {
    R answer(S searcher, int step, T query);
  }

  private final Workers workers;
  private final Supplier<S> searchers;
  private final int count;
  private final Queries<T, S> queries;
  private final LongAdder calls;
  private long started;
  private boolean singly;

  /** Prepares for {@code count} queries, whose distance calls it will add to {@code calls}. */
  public BatchDriver(
      Workers workers, Supplier<S> searchers, int count, Queries<T, S> queries, LongAdder calls) {
    this.workers = workers;
    this.searchers = searchers;
    this.count = count;
    this.queries = queries;
    this.calls = calls;
  }

  /** Announces no blocks to the filter, since the queries will not ask what the goal does. */
  public BatchDriver<T, S> singly() {
    singly = true;
    return this;
  }

  /** Searches on all threads, and hands the answers over in order, on the calling thread. */
  public <R> void run(String stage, Supplier<Task<T, S, R>> perThread, ObjIntConsumer<R> receiver) {
    S first = searchers.get();
    int block =
        Math.clamp(
            Math.ceilDiv(count, workers.execution().threads()), 1, singly ? 1 : first.block());
    first.release();
    Queue<Cursor<R>> cursors = new ConcurrentLinkedQueue<>();
    try {
      workers.inBlocks(
          stage,
          count,
          block,
          () -> {
            Cursor<R> cursor = new Cursor<>(searchers.get(), block, perThread.get());
            cursors.add(cursor);
            return cursor;
          },
          receiver);
    } finally {
      for (Cursor<R> cursor : cursors) {
        started += cursor.steps;
        calls.add(cursor.searcher.takeCalls());
      }
    }
    cursors.forEach(cursor -> cursor.searcher.release());
  }

  /** Searches on the calling thread, as the answers are read. It counts no distance calls. */
  public <R> Iterator<R> iterator(Task<T, S, R> task) {
    S searcher = searchers.get();
    return IntStream.range(0, count)
        .mapToObj(new Cursor<>(searcher, searcher.block(), task))
        .iterator();
  }

  /** Returns the number of queries that {@link #run} has started, even if it failed. */
  public long started() {
    return started;
  }

  /** One thread's part in a batch. It keeps its own count, as an atomic one slows quick queries. */
  private final class Cursor<R> implements IntFunction<R> {
    private final int block;
    private final Task<T, S, R> task;
    private S searcher;
    private long steps;

    /** A filter knows a query by its identity, and a compact list makes each one anew. */
    private List<T> announced = List.of();

    Cursor(S searcher, int block, Task<T, S, R> task) {
      this.searcher = searcher;
      this.block = block;
      this.task = task;
    }

    @Override
    public R apply(int step) {
      if (block > 1 && step % block == 0) {
        announce(step, step + Math.min(block, count - step));
      }
      steps++;
      T query = block > 1 ? announced.get(step % block) : queries.get(searcher, step);
      return task.answer(searcher, step, query);
    }

    private void announce(int from, int to) {
      announced = new ArrayList<>(to - from);
      for (int step = from; step < to; step++) {
        announced.add(queries.get(searcher, step));
      }
      try {
        searcher.announce(announced);
      } catch (InvalidObjectException somewhere) {
        // The search for the faulty query will throw again, where its position is known.
        calls.add(searcher.takeCalls());
        searcher = searchers.get();
      }
    }
  }
}
