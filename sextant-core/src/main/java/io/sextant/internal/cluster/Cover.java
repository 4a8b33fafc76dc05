package io.sextant.internal.cluster;

import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.join.Partners;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The leader and Butina rules: objects are taken in order, and one that no representative has
 * covered yet becomes one and covers its neighbours.
 *
 * <p>Only representatives need a search, but which objects they are depends on all earlier
 * decisions. So a round searches for the next uncovered objects on all threads, and then decides
 * them in order, dropping the answers of those that were covered meanwhile. Rounds grow while few
 * are dropped.
 */
final class Cover {
  private static final int UNCOVERED = -1;
  private static final int LONGEST_ROUND = 1 << 15;

  /** A round is cut short once its answers hold this many rows, which bounds their memory. */
  private static final int MOST_FOUND = 1 << 20;

  private final Graph<?> graph;
  private final JoinIndex<?> index;
  private final Nodes nodes;
  private final int[] order;
  private final boolean nearestWins;
  private final int[] representatives;
  private final double[] distances;

  /** Whether an object's representative is final. */
  private final boolean[] decided;

  /** Whether a node needs no search (again): a later duplicate would cover nothing new. */
  private final boolean[] served;

  /** Each row's object that comes last in the order. */
  private final int[] lastIds;

  private int turn;

  /** Of the current round: how many answers were used, and whether one was missing. */
  private int used;

  private boolean cutShort;

  private Cover(Graph<?> graph, int[] order, boolean nearestWins) {
    this.graph = graph;
    this.order = order;
    this.nearestWins = nearestWins;
    index = graph.index;
    nodes = graph.nodes;
    representatives = new int[order.length];
    Arrays.fill(representatives, UNCOVERED);
    distances = new double[order.length];
    decided = new boolean[order.length];
    served = new boolean[nodes.count()];
    lastIds = new int[index.rows()];
    for (int id : order) {
      lastIds[index.rowOf(id)] = id;
    }
  }

  static Assignment leader(Graph<?> graph, int[] order) {
    return new Cover(graph, order, true).run();
  }

  static Assignment butina(Graph<?> graph) {
    int[] neighbours = Degrees.count(graph, Integer.MAX_VALUE);
    long[] keys = new long[graph.index.objects()];
    Arrays.setAll(keys, id -> ((long) -neighbours[graph.nodes.of(id)] << Integer.SIZE) + id);
    Arrays.sort(keys);
    Cover cover = new Cover(graph, Arrays.stream(keys).mapToInt(key -> (int) key).toArray(), false);
    for (int node = 0; node < neighbours.length; node++) {
      cover.served[node] = neighbours[node] == 0;
    }
    return cover.run();
  }

  private Assignment run() {
    int shortest = Math.min(index.workers().execution().threads(), LONGEST_ROUND);
    for (int length = shortest; turn < order.length; ) {
      int searched = runRound(length);
      boolean useful = !cutShort && 2 * used >= searched;
      length = Math.clamp(useful ? 2L * length : length / 2, shortest, LONGEST_ROUND);
    }
    graph.passes.finishPass();
    return new Assignment(representatives, distances);
  }

  /** Decides the objects up to the last of the next {@code length} that may need a search. */
  private int runRound(int length) {
    int[] turns = new int[length];
    int count = 0;
    int end = turn;
    for (; end < order.length && count < length; end++) {
      if (needsSearch(order[end])) {
        turns[count++] = end;
      }
    }
    used = 0;
    cutShort = false;
    graph.<Optional<Partners>>searchEach(
        Arrays.stream(turns, 0, count).map(at -> nodes.of(order[at])).toArray(),
        new Round()::newQuery,
        (answer, place) -> {
          cutShort |= answer.isEmpty();
          if (!cutShort) {
            decide(turns[place], answer.orElseThrow());
          }
        });
    if (!cutShort) {
      passTo(end);
    }
    return count;
  }

  private boolean needsSearch(int id) {
    return representatives[id] == UNCOVERED && !served[nodes.of(id)];
  }

  private void decide(int at, Partners answer) {
    int id = order[at];
    boolean needed = needsSearch(id);
    passTo(at + 1);
    if (needed) {
      used++;
      served[nodes.of(id)] = true;
      for (int i = 0; i < answer.size(); i++) {
        cover(id, answer.id(i), answer.distance(i));
      }
    }
  }

  private void passTo(int end) {
    graph.passes.advance(end - turn, order.length);
    for (; turn < end; turn++) {
      int id = order[turn];
      decided[id] = true;
      if (representatives[id] == UNCOVERED) {
        representatives[id] = id;
      }
    }
  }

  private void cover(int representative, int row, double distance) {
    for (int copy = index.nextAllowed(row, 0, representative);
        copy < index.copies(row);
        copy = index.nextAllowed(row, copy + 1, representative)) {
      int id = index.id(row, copy);
      if (isOpen(id) && (representatives[id] == UNCOVERED || distance < distances[id])) {
        representatives[id] = representative;
        distances[id] = distance;
      }
    }
  }

  /** Once false this stays false, so another thread that reads it late only measures more. */
  private boolean isOpen(int id) {
    return nearestWins ? !decided[id] : representatives[id] == UNCOVERED;
  }

  /** The searches of one round. */
  private final class Round {
    private final AtomicLong found = new AtomicLong();

    Graph.Query<Optional<Partners>> newQuery() {
      AtomicBoolean searched = new AtomicBoolean();
      return (node, probe) -> {
        // A thread's first search always runs, so that every round makes progress.
        if (searched.getAndSet(true) && found.get() > MOST_FOUND) {
          return Optional.empty();
        }
        int self = nodes.hasDuplicates(node) ? -1 : nodes.firstId(node);
        Partners answer = Partners.of(probe.near(0, row -> hasOpen(row, self) ? 1 : 0));
        if (answer.size() > 0) {
          found.addAndGet(answer.size());
        }
        return Optional.of(answer);
      };
    }

    /** Duplicates are decided in order, so without labels a row's last object is enough. */
    private boolean hasOpen(int row, int self) {
      int last = lastIds[row];
      return nodes.start(row + 1) - nodes.start(row) > 1 || (last != self && isOpen(last));
    }
  }
}
