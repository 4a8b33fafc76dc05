package io.sextant.internal.join;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/** Runs a query for each step on all threads, in the blocks that the filter likes. */
public final class Sweep {
  /** What one thread does. */
  public interface Step<T, R> {
    T query(JoinSearcher<T> finder, int step);

    R answer(JoinSearcher<T> finder, int step, T query);
  }

  private Sweep() {}

  /** Hands the answers to {@code receiver} in order, on the calling thread. */
  public static <T, R> void run(
      JoinIndex<T> members,
      String stage,
      int count,
      Supplier<Step<T, R>> perThread,
      ObjIntConsumer<R> receiver) {
    int share = Math.ceilDiv(count, members.workers().execution().threads());
    JoinSearcher<T> first = members.borrowFinder();
    int block = Math.clamp(share, 1, first.block());
    members.idle.add(first);
    Queue<JoinSearcher<T>> borrowed = new ConcurrentLinkedQueue<>();
    members
        .workers()
        .<R>inBlocks(
            stage,
            count,
            block,
            () -> {
              JoinSearcher<T> finder = members.borrowFinder();
              borrowed.add(finder);
              Step<T, R> work = perThread.get();
              Queries<T> queries =
                  new Queries<>(finder, block, count, step -> work.query(finder, step));
              return step -> work.answer(finder, step, queries.get(step));
            },
            receiver);
    members.idle.addAll(borrowed);
  }
}
