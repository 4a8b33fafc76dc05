package io.sextant.internal.cluster;

import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.join.JoinSearcher;
import io.sextant.internal.search.BatchDriver;
import io.sextant.internal.search.NeighbourRows;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The nodes of a job, with loops that search for their neighbours on all threads. */
final class Graph<T> {
  /** The search for one node, which has yet to run. */
  @FunctionalInterface
  interface Probe {
    /**
     * Finds the near rows, the node's own not excepted.
     *
     * @param fromRow earlier rows are left out
     * @param wanted gives 0 for a row that need not be measured; null wants all
     * @param enough it may stop once it has found so many rows
     */
    NeighbourRows some(int fromRow, @Nullable IntUnaryOperator wanted, int enough);

    /** As {@link #some}, and finds them all. */
    default NeighbourRows near(int fromRow, @Nullable IntUnaryOperator wanted) {
      return some(fromRow, wanted, Integer.MAX_VALUE);
    }
  }

  /**
   * Answers for one node. Once it has left a probe unused, it must leave all later ones unused too.
   */
  @FunctionalInterface
  interface Query<R> {
    R answer(int node, Probe probe);
  }

  /** Searches for one node, and records what it finds. */
  @FunctionalInterface
  interface Visit {
    void run(int node, Probe probe);
  }

  final JoinIndex<T> index;
  final Nodes nodes;
  final Passes passes;

  Graph(JoinIndex<T> index, IntToLongFunction weightOfId, Passes passes) {
    this.index = index;
    this.passes = passes;
    nodes = new Nodes(index, weightOfId);
  }

  /** Returns the nodes that pass a test, in the order of the rows, which suits the caches. */
  int[] select(IntPredicate test) {
    int[] passed = new int[nodes.count()];
    int count = 0;
    for (int node = 0; node < passed.length; node++) {
      if (test.test(node)) {
        passed[count++] = node;
      }
    }
    return count == passed.length ? passed : Arrays.copyOf(passed, count);
  }

  /** Visits nodes in any order, as their share of a pass over all nodes. */
  void visit(int[] queries, Supplier<Visit> perThread) {
    Supplier<Query<Boolean>> queriesOfThread =
        () -> {
          Visit visit = perThread.get();
          return (node, probe) -> {
            visit.run(node, probe);
            return true;
          };
        };
    searchEach(queries, queriesOfThread, (_, _) -> passes.advance(1, nodes.count()));
  }

  /** Hands each answer, with its place in {@code queries}, to the calling thread in order. */
  <R> void searchEach(int[] queries, Supplier<Query<R>> perThread, ObjIntConsumer<R> receiver) {
    Supplier<BatchDriver.Task<T, JoinSearcher<T>, R>> tasks =
        () -> {
          Query<R> query = perThread.get();
          return (searcher, step, object) -> {
            int group = index.restrictions().group(nodes.firstId(queries[step]));
            return query.answer(
                queries[step],
                (from, wanted, enough) -> {
                  searcher.asRow(nodes.row(queries[step]));
                  return searcher.search(object, group, from, wanted, enough);
                });
          };
        };
    index
        .batchOfRows(queries.length, step -> nodes.row(queries[step]))
        .run(Passes.UNNAMED, tasks, receiver);
  }
}
