package io.sextant.internal.index;

import io.sextant.Hit;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.index.segment.LiveSegment;
import io.sextant.internal.index.segment.SegmentIds;
import io.sextant.internal.index.segment.SegmentLabels;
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

  /** The index's segment that has the keys and cells. */
  private SegmentIds<T> origin;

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
    origin = live.segmentIds();
    ids = origin.ids;
    model = live.segment().fitting().model();
  }

  /** Lets the next query use, and add to, what it has measured in other segments, by model. */
  SegmentSearcher<T> sharing(QueryCache cache) {
    if (shares) {
      searcher.share(cache, model);
    }
    return this;
  }

  /** Says that the segment is a copy of some objects, so that its model's number means nothing. */
  SegmentSearcher<T> copiedFrom(SegmentIds<T> original) {
    origin = original;
    shares = false;
    return this;
  }

  void onRelease(@Nullable Runnable listener) {
    onRelease = listener;
  }

  @Override
  public List<Hit<T>> hits(T query) {
    List<RowMatch> matches = searcher.search(query, goal);
    List<Hit<T>> hits = new ArrayList<>(matches.size());
    for (int rank = 0; rank < matches.size(); rank++) {
      hits.add(hit(matches.get(rank)));
    }
    return hits;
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

  /**
   * Returns the matches that are also within {@code cutoff}, in a list that the next call reuses.
   */
  List<RowMatch> matchesWithin(T query, double cutoff) {
    return searcher.search(query, cutoff < goal.radius() ? goal.withRadius(cutoff) : goal);
  }

  long idOf(RowMatch match) {
    return ids.get(match.id());
  }

  Hit<T> hit(RowMatch match) {
    long id = idOf(match);
    T item = searcher.get(match.row());
    SegmentLabels labels = origin.labels;
    if (labels.isEmpty()) {
      return new Hit<>(id, item, match.distance(), scale, null, List.of());
    }
    int place = shares ? (int) match.id() : origin.ids.placeOf(id);
    List<String> key = labels.keyOf(place);
    return new Hit<>(
        id,
        item,
        match.distance(),
        scale,
        key.isEmpty() ? null : key.getFirst(),
        List.copyOf(labels.cellsOf(place)));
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
