package io.sextant.internal.search;

import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Hands out matches in order as soon as each is certain: the incremental search of Hjaltason and
 * Samet. Measured rows wait in a queue until no row still to come can be as near.
 */
public final class ByDistance implements Collector {
  /** A row's next match, and the place of that id. */
  private record Waiting(RowMatch match, long place) implements Comparable<Waiting> {
    @Override
    public int compareTo(Waiting other) {
      return match.compareTo(other.match);
    }
  }

  private final RowSearcher<?> searcher;
  private final RowIds ids;
  private final SearchGoal goal;
  private final PriorityQueue<Waiting> queue = new PriorityQueue<>();
  private double cutoff;
  private long given;
  private boolean exhausted;

  ByDistance(RowSearcher<?> searcher, RowIds ids, SearchGoal goal) {
    this.searcher = searcher;
    this.ids = ids;
    this.goal = goal;
    cutoff = goal.radius();
  }

  @Override
  public double cutoff() {
    return cutoff;
  }

  @Override
  public void collect(int row, double distance) {
    enqueue(row, distance, ids.start(row));
  }

  private void enqueue(int row, double distance, long from) {
    for (long place = from; place < ids.start(row + 1); place++) {
      if (goal.accepts(ids.id(place))) {
        queue.add(new Waiting(new RowMatch(row, ids.id(place), distance), place));
        return;
      }
    }
  }

  /** Returns the next match, or null after the last. */
  public @Nullable RowMatch next() {
    if (given >= goal.k() && !goal.ties()) {
      return null;
    }
    // Strictly below that bound, since a row to come at the same distance may have a lower id.
    while (!exhausted
        && (queue.isEmpty()
            || queue.element().match.distance() >= searcher.remainingBound() * goal.factor())) {
      exhausted = !searcher.step(this);
    }
    Waiting first = queue.poll();
    if (first == null || first.match.distance() > cutoff) {
      return null;
    }
    enqueue(first.match.row(), first.match.distance(), first.place + 1);
    if (++given == goal.k()) {
      cutoff = first.match.distance();
    }
    return first.match;
  }
}
