package io.sextant;

import io.sextant.embed.ContractiveEmbedding;
import io.sextant.internal.index.Engine;
import io.sextant.internal.index.Internals;
import io.sextant.internal.index.Recipe;
import io.sextant.internal.index.Source;
import io.sextant.internal.search.Goal;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/**
 * Finds the objects near a query, exactly.
 *
 * {@snippet :
 * Index<String> words = Index.of(dictionary, Metrics.levenshtein());
 * List<Hit<String>> best = words.nearest("recieve", 5);
 * }
 *
 * <p>Every answer is what a plain loop over {@code metric.distance(query, item)} gives: the same
 * objects and the same doubles, ordered by distance and then by id. An object's id is its position
 * in the input. One index serves many threads at once.
 *
 * <p>A search throws {@link io.sextant.metric.InvalidObjectException} for a query that the metric
 * cannot measure, {@link io.sextant.metric.MetricViolationException} if it sees the metric break a
 * rule, and {@link java.util.concurrent.CancellationException} if it is cancelled or its thread is
 * interrupted. The index stays usable after each.
 */
public final class Index<T> implements AutoCloseable {
  static {
    Internals.open(
        new Internals() {
          @Override
          public <T> Source<T> source(Index<T> index) {
            return new Source<>(index.engine.objects(), index.recipe, index.engine);
          }

          @Override
          public <T> Recipe<T> recipe(IndexBuilder<T> builder) {
            return builder.recipe();
          }

          @Override
          public Goal goal(Search search, Set<Fact> facts) {
            return search.goal(facts);
          }

          @Override
          public Execution execution(Search search, Execution fallback) {
            return search.executionOr(fallback);
          }
        });
  }

  private final Engine<T> engine;
  private final Recipe<T> recipe;
  private final Set<Fact> facts;
  private final Execution execution;

  Index(Engine<T> engine, Recipe<T> recipe) {
    this.engine = engine;
    this.recipe = recipe;
    facts = recipe.metric().facts();
    execution = recipe.execution();
  }

  /** Indexes {@code items} with default settings. */
  public static <T> Index<T> of(Collection<? extends T> items, Metric<T> metric) {
    return builder(metric).build(items);
  }

  /** Starts an index with other settings than the default ones. */
  public static <T> IndexBuilder<T> builder(Metric<T> metric) {
    return new IndexBuilder<>(metric, null);
  }

  /**
   * Starts an exact index under the embedding's own metric, which measures objects in rising order
   * of embedded distance until none can be a hit.
   */
  public static <T> IndexBuilder<T> builder(ContractiveEmbedding<T> embedding) {
    return new IndexBuilder<>(embedding.metric(), embedding);
  }

  /** Returns the number of objects, equal ones included. */
  public long size() {
    return statistics().objects();
  }

  /** Returns the objects at a distance of at most {@code radius}. */
  public List<Hit<T>> within(T query, double radius) {
    return search(query, Search.within(radius));
  }

  /** Returns the {@code k} nearest objects, or all if there are fewer. */
  public List<Hit<T>> nearest(T query, int k) {
    return search(query, Search.nearest(k));
  }

  /** Returns the objects that {@code search} asks for. */
  public List<Hit<T>> search(T query, Search search) {
    return engine.search(query, search.goal(facts), search.executionOr(execution));
  }

  /** Counts the objects at a distance of at most {@code radius}, without listing them. */
  public long count(T query, double radius) {
    return count(query, Search.within(radius));
  }

  /** Returns the number of hits that {@link #search} would return. */
  public long count(T query, Search search) {
    return engine.count(query, search.goal(facts), search.executionOr(execution));
  }

  /** Returns all objects from the nearest on, measuring only as far as the stream is read. */
  public Stream<Hit<T>> byDistance(T query) {
    return byDistance(query, Search.within(Double.POSITIVE_INFINITY));
  }

  /** Returns the hits of {@link #search}, measuring only as far as the stream is read. */
  public Stream<Hit<T>> byDistance(T query, Search search) {
    return engine.byDistance(query, search.goal(facts), search.executionOr(execution));
  }

  /** Searches on all cores, and returns each query's hits in the order of the queries. */
  public List<List<Hit<T>>> searchAll(List<? extends T> queries, Search search) {
    List<List<Hit<T>>> all = new ArrayList<>(queries.size());
    searchEach(queries, search, (hits, query) -> all.add(hits));
    return all;
  }

  /**
   * Searches on all cores, holding only a few queries' hits at a time.
   *
   * @param receiver takes each query's hits and its position in {@code queries}; it is called on
   *     the calling thread, in the order of the queries
   */
  public void searchEach(
      List<? extends T> queries, Search search, ObjIntConsumer<List<Hit<T>>> receiver) {
    engine.searchEach(queries, search.goal(facts), search.executionOr(execution), receiver);
  }

  /** Counts on all cores, and returns each query's count in the order of the queries. */
  public long[] countAll(List<? extends T> queries, Search search) {
    return engine.countAll(queries, search.goal(facts), search.executionOr(execution));
  }

  /** Returns the index's plan and size, and the work that it has done so far. */
  public Statistics statistics() {
    return engine.statistics();
  }

  /**
   * Lets go of the index's memory. Later searches throw {@link IllegalStateException}. An index
   * that is never closed is freed by the garbage collector.
   */
  @Override
  public void close() {
    engine.close();
  }
}
