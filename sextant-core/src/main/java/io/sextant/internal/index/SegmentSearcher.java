package io.sextant.internal.index;

import io.sextant.Hit;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.index.segment.LiveSegment;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.ByDistance;
import io.sextant.internal.search.QueryCache;
import io.sextant.internal.search.RowMatch;
import io.sextant.internal.search.RowSearcher;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.Similarity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Searches one segment, and gives its objects the ids that they have in the index. */
final class SegmentSearcher<T> implements SnapshotSearcher<T> {
  private final AccessPath<T> path;
  private final RowSearcher<T> searcher;
  private final Ids ids;
  private final SearchGoal goal;
  private final boolean counting;
  private final int model;
  private final Similarity.Scale scale;
  private boolean shares = true;
  private @Nullable Runnable onRelease;

  SegmentSearcher(
      LiveSegment<T> live,
      AccessPath<T> path,
      SearchGoal goal,
      boolean counting,
      Similarity.Scale scale,
      Workers workers) {
    this.counting = counting;
    this.scale = scale;
    this.path = path;
    this.goal = live.own(goal);
    searcher = path.borrow();
    searcher.cancelBy(workers::checkCancelled);
    ids = live.segmentIds().ids;
    model = live.segment().fitting().model();
  }

  /** Lets the next query use, and add to, what it has measured in other segments, by model. */
  SegmentSearcher<T> sharing(QueryCache cache) {
    if (shares) {
      searcher.share(cache, model);
    }
    return this;
  }

  /** Says that the segment is none of the index's, so that its model's number means nothing. */
  SegmentSearcher<T> apart() {
    shares = false;
    return this;
  }

  void onRelease(@Nullable Runnable listener) {
    onRelease = listener;
  }

  @Override
  public List<Hit<T>> hits(T query) {
    return hits(searcher.search(query, goal));
  }

  @Override
  public Neighbours neighbours(T query) {
    List<RowMatch> matches = searcher.search(query, goal);
    long[] found = new long[matches.size()];
    double[] distances = new double[found.length];
    for (int rank = 0; rank < found.length; rank++) {
      RowMatch match = matches.get(rank);
      found[rank] = ids.get(match.id());
      distances[rank] = match.distance();
    }
    return new Neighbours(found, distances);
  }

  /** Returns the hits that are also within {@code cutoff}. */
  List<Hit<T>> hitsWithin(T query, double cutoff) {
    return hits(searcher.search(query, goal.withRadius(cutoff)));
  }

  private List<Hit<T>> hits(List<RowMatch> matches) {
    List<Hit<T>> hits = new ArrayList<>(matches.size());
    for (int rank = 0; rank < matches.size(); rank++) {
      hits.add(hit(matches.get(rank)));
    }
    return hits;
  }

  private Hit<T> hit(RowMatch match) {
    return new Hit<>(ids.get(match.id()), searcher.get(match.row()), match.distance(), scale);
  }

  @Override
  public long count(T query) {
    return searcher.count(query, goal);
  }

  @Override
  public Supplier<@Nullable Hit<T>> byDistance(T query) {
    ByDistance matches = searcher.byDistance(query, goal);
    return () -> {
      RowMatch match = matches.next();
      return match == null ? null : hit(match);
    };
  }

  @Override
  public int block() {
    return searcher.block();
  }

  @Override
  public void announce(List<? extends T> queries) {
    searcher.announce(queries, goal, counting);
  }

  @Override
  public void cancelBy(Workers workers) {
    searcher.cancelBy(workers::checkCancelled);
  }

  @Override
  public long takeCalls() {
    return searcher.takeCalls();
  }

  @Override
  public void release() {
    path.giveBack(searcher);
    if (onRelease != null) {
      onRelease.run();
    }
  }
}
