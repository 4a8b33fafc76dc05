package io.sextant;

import io.sextant.embed.Embedding;
import io.sextant.internal.index.Engine;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.pivot.Samples;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.Metric;
import io.sextant.metric.Similarity;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Searches by the embedded distance of any embedding, and so <b>may miss hits</b>. Ask {@link
 * #estimate} how many. For exact answers use {@link Index}.
 *
 * {@snippet :
 * ApproximateIndex<Shape> index = ApproximateIndex.of(shapes, metric, FastMap.fit(shapes, metric, 8));
 * double recall = index.estimate(Search.nearest(10), 20).recall();
 * }
 */
public final class ApproximateIndex<T> {
  private static final int DEFAULT_CANDIDATES_PER_HIT = 4;

  /**
   * How approximate answers compared with exact ones, over all the queries tried.
   *
   * @param recall the share of the true hits that were returned; 1 if there were none
   * @param precision the share of the returned hits that were true; 1 if there were none
   */
  public record Estimate(double recall, double precision) {}

  private final List<T> items;
  private final Metric<T> metric;
  private final Embedding<T> embedding;
  private final Store<T> store;
  private final Engine<double[]> points;
  private final Execution execution;

  /** 0 if hits are not refined. */
  private final int candidatesPerHit;

  private ApproximateIndex(
      Collection<? extends T> items,
      Metric<T> metric,
      Embedding<T> embedding,
      Execution execution) {
    this.items = List.copyOf(items);
    this.metric = metric;
    this.embedding = embedding;
    this.execution = execution;
    store = BuiltIn.storeFor(metric, this.items, new Workers(execution));
    List<T> objects = IntStream.range(0, store.size()).mapToObj(store::get).toList();
    points =
        Engine.build(
            IndexConfig.forPoints(embedding, BuildSettings.DEFAULTS, execution),
            Arrays.asList(embedding.transformAll(objects, execution)));
    candidatesPerHit = DEFAULT_CANDIDATES_PER_HIT;
  }

  private ApproximateIndex(ApproximateIndex<T> built, int candidatesPerHit) {
    items = built.items;
    metric = built.metric;
    embedding = built.embedding;
    execution = built.execution;
    store = built.store;
    points = built.points;
    this.candidatesPerHit = candidatesPerHit;
  }

  /** Indexes the coordinates of {@code items}. Searches are {@link #refined}, from 4 a hit. */
  public static <T> ApproximateIndex<T> of(
      Collection<? extends T> items, Metric<T> metric, Embedding<T> embedding) {
    return of(items, metric, embedding, Execution.defaults());
  }

  /** Indexes the coordinates of {@code items} under {@code execution}. */
  public static <T> ApproximateIndex<T> of(
      Collection<? extends T> items,
      Metric<T> metric,
      Embedding<T> embedding,
      Execution execution) {
    return new ApproximateIndex<>(items, metric, embedding, execution);
  }

  /**
   * Returns a view whose hits are the nearest by embedded distance, and carry that distance. It
   * calls the metric only to transform the query.
   */
  public ApproximateIndex<T> asIs() {
    return new ApproximateIndex<>(this, 0);
  }

  /**
   * Returns a view that measures the candidates, so that hits carry true distances and lie within
   * the radius.
   *
   * @param candidatesPerHit a search for the k nearest measures k times this many
   */
  public ApproximateIndex<T> refined(int candidatesPerHit) {
    if (candidatesPerHit < 1) {
      throw new IllegalArgumentException("each hit needs a candidate, not " + candidatesPerHit);
    }
    return new ApproximateIndex<>(this, candidatesPerHit);
  }

  /** Returns some of the objects that {@code search} asks for, by distance and then by id. */
  public List<Hit<T>> search(T query, Search search) {
    SearchGoal goal = search.goal(metric.facts());
    SearchGoal wider =
        candidatesPerHit == 0 || goal.k() == SearchGoal.UNLIMITED
            ? goal
            : goal.withK((int) Math.min(Integer.MAX_VALUE, goal.k() * candidatesPerHit));
    Execution running = search.executionOr(execution);
    Workers workers = new Workers(running);
    Scorer<T> scorer = store.newScorer();
    scorer.bind(query);
    // An embedded distance has no similarity, whatever the metric.
    Similarity.Scale scale =
        candidatesPerHit > 0 ? Similarity.Scale.of(metric.facts()) : Similarity.Scale.NONE;
    List<Hit<T>> hits = new ArrayList<>();
    for (Hit<double[]> near : points.search(embedding.transform(query), wider, running)) {
      workers.checkCancelled();
      int row = (int) near.id();
      double distance =
          candidatesPerHit == 0 ? near.distance() : scorer.distance(row, goal.radius());
      if (distance <= goal.radius()) {
        hits.add(new Hit<>(row, items.get(row), distance, scale, null, List.of()));
      }
    }
    hits.sort(Comparator.<Hit<T>>comparingDouble(Hit::distance).thenComparingLong(Hit::id));
    int end = (int) Math.min(hits.size(), goal.k());
    while (goal.ties()
        && end < hits.size()
        && hits.get(end).distance() == hits.get(end - 1).distance()) {
      end++;
    }
    return List.copyOf(hits.subList(0, end));
  }

  /**
   * Estimates how well {@code search} does, with so many random objects as queries against the
   * others. Each costs a scan. An object as near as the k-th true hit counts as one.
   */
  public Estimate estimate(Search search, int queries) {
    if (queries < 1) {
      throw new IllegalArgumentException("an estimate needs a query, not " + queries);
    }
    Index<T> exact = Index.builder(metric).plan(Plan.SCAN).using(execution).build(items);
    long wanted = 0;
    long returned = 0;
    long right = 0;
    for (int row : Samples.draw(items.size(), queries, new SplittableRandom(0))) {
      Search others = search.where(id -> id != row);
      List<Hit<T>> truth = exact.search(items.get(row), others.stopWithinFactor(1).withTies());
      Set<Long> trueIds = truth.stream().map(Hit::id).collect(Collectors.toSet());
      List<Hit<T>> hits = search(items.get(row), others);
      SearchGoal goal = search.goal(metric.facts());
      wanted += goal.ties() ? truth.size() : Math.min(truth.size(), goal.k());
      returned += hits.size();
      right += hits.stream().filter(hit -> trueIds.contains(hit.id())).count();
    }
    return new Estimate(
        wanted == 0 ? 1 : (double) right / wanted, returned == 0 ? 1 : (double) right / returned);
  }
}
