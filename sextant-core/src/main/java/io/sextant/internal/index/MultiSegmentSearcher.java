package io.sextant.internal.index;

import io.sextant.Hit;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.QueryCache;
import io.sextant.internal.search.RowMatch;
import io.sextant.internal.search.SearchGoal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Searches several segments in the order of their ids. The oldest are the largest, so they set a
 * cut-off that saves most of the work in the others.
 */
record MultiSegmentSearcher<T>(List<SegmentSearcher<T>> searchers, SearchGoal goal)
    implements SnapshotSearcher<T> {

  /** A match in one of the segments. Only those that stay are turned into hits. */
  private record Found<T>(SegmentSearcher<T> in, RowMatch match) {
    double distance() {
      return match.distance() + 0.0;
    }
  }

  @Override
  public List<Hit<T>> hits(T query) {
    List<Hit<T>> hits = new ArrayList<>();
    find(query).forEach(found -> hits.add(found.in.hit(found.match)));
    return hits;
  }

  @Override
  public Neighbours neighbours(T query) {
    List<Found<T>> all = find(query);
    long[] ids = new long[all.size()];
    double[] distances = new double[ids.length];
    for (int rank = 0; rank < ids.length; rank++) {
      Found<T> found = all.get(rank);
      ids[rank] = found.in.idOf(found.match);
      distances[rank] = found.match.distance();
    }
    return new Neighbours(ids, distances);
  }

  private List<Found<T>> find(T query) {
    QueryCache cache = new QueryCache();
    List<Found<T>> all = new ArrayList<>();
    for (SegmentSearcher<T> searcher : searchers) {
      List<RowMatch> more = searcher.sharing(cache).matchesWithin(query, cutoff(all));
      for (int rank = 0; rank < more.size(); rank++) {
        all.add(new Found<>(searcher, more.get(rank)));
      }
      if (!more.isEmpty() && all.size() > more.size()) {
        // The sort is stable, and the later matches have the higher ids.
        all.sort(Comparator.comparingDouble(Found::distance));
        trim(all);
      }
    }
    return all;
  }

  private double cutoff(List<Found<T>> found) {
    if (found.size() < goal.k()) {
      return goal.radius();
    }
    // A later object loses a tie.
    double last = found.getLast().distance();
    // Filters of distances from 0 up take no negative cut-off.
    return goal.ties() || last == 0 ? last : Math.nextDown(last);
  }

  private void trim(List<Found<T>> found) {
    while (found.size() > goal.k()
        && !(goal.ties()
            && found.getLast().distance() == found.get((int) goal.k() - 1).distance())) {
      found.removeLast();
    }
  }

  @Override
  public long count(T query) {
    if (goal.ties() && goal.k() != SearchGoal.UNLIMITED) {
      return find(query).size();
    }
    QueryCache cache = new QueryCache();
    long count = 0;
    for (SegmentSearcher<T> searcher : searchers) {
      count += searcher.sharing(cache).count(query);
    }
    return Math.min(count, goal.k());
  }

  @Override
  public Supplier<@Nullable Hit<T>> byDistance(T query) {
    QueryCache cache = new QueryCache();
    return new Merging(
        searchers.stream().map(searcher -> searcher.sharing(cache).byDistance(query)).toList());
  }

  /** Hands out the least of the segments' next hits. */
  private final class Merging implements Supplier<@Nullable Hit<T>> {
    private record Head<T>(Hit<T> hit, Supplier<@Nullable Hit<T>> rest) {}

    private final PriorityQueue<Head<T>> heads =
        new PriorityQueue<>(
            Comparator.<Head<T>>comparingDouble(head -> head.hit.distance() + 0.0)
                .thenComparingLong(head -> head.hit.id()));

    /** The segments whose next hit is not fetched until the reader asks for more. */
    private final Queue<Supplier<@Nullable Hit<T>>> due;

    private long given;
    private double cutoff = Double.POSITIVE_INFINITY;

    Merging(List<Supplier<@Nullable Hit<T>>> segments) {
      due = new ArrayDeque<>(segments);
    }

    @Override
    public @Nullable Hit<T> get() {
      if (given >= goal.k() && !goal.ties()) {
        return null;
      }
      for (; !due.isEmpty(); due.remove()) {
        Hit<T> next = due.element().get();
        if (next != null) {
          heads.add(new Head<>(next, due.element()));
        }
      }
      Head<T> least = heads.poll();
      if (least == null || least.hit.distance() > cutoff) {
        return null;
      }
      due.add(least.rest);
      if (++given == goal.k()) {
        cutoff = least.hit.distance();
      }
      return least.hit;
    }
  }

  @Override
  public int block() {
    return searchers.stream()
        .mapToInt(SnapshotSearcher::block)
        .filter(block -> block > 1)
        .min()
        .orElse(1);
  }

  @Override
  public void announce(List<? extends T> queries) {
    for (SegmentSearcher<T> searcher : searchers) {
      if (searcher.block() > 1) {
        searcher.announce(queries);
      }
    }
  }

  @Override
  public void cancelBy(Workers workers) {
    for (SegmentSearcher<T> searcher : searchers) {
      searcher.cancelBy(workers);
    }
  }

  @Override
  public long takeCalls() {
    long calls = 0;
    for (SegmentSearcher<T> searcher : searchers) {
      calls += searcher.takeCalls();
    }
    return calls;
  }

  @Override
  public void release() {
    searchers.forEach(SnapshotSearcher::release);
  }
}
