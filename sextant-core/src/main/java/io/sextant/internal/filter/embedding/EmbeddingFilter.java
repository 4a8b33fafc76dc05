package io.sextant.internal.filter.embedding;

import io.sextant.embed.ContractiveEmbedding;
import io.sextant.embed.Embedding;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.FittedFilter;
import io.sextant.internal.filter.Origins;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.metric.Violations;
import io.sextant.internal.metric.saved.SavedMetrics;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.search.CheckedCandidates;
import io.sextant.internal.search.QueryCache;
import io.sextant.internal.search.RejectedRows;
import io.sextant.internal.search.RowMatch;
import io.sextant.internal.search.RowSearcher;
import io.sextant.internal.search.SearchGoal;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.run.Execution;
import io.sextant.storage.IndexException.Problem;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Offers rows in rising order of embedded distance, which a contractive embedding makes a lower
 * bound: the filter-and-refine search of Hjaltason and Samet's section 2.3. It ranks the
 * coordinates with an index of their own.
 */
public final class EmbeddingFilter<T> implements FittedFilter<T> {
  /** Names this filter in a file. */
  public static final String TAG = "embedding";

  private static final int CHECKED_ROWS = 4;

  /** The points among which a query looks for rejected rows to verify. */
  private static final int SAMPLED_POINTS = 128;

  private final Store<T> store;
  private final EmbeddedBounds<T> bounds;
  private final long seed;
  private final PointIndex.PointIndexer builder;

  /** The coordinates, whose ids are the store's rows. */
  private final PointIndex points;

  private EmbeddingFilter(
      Store<T> store,
      EmbeddedBounds<T> bounds,
      long seed,
      PointIndex.PointIndexer builder,
      PointIndex points) {
    this.store = store;
    this.bounds = bounds;
    this.seed = seed;
    this.builder = builder;
    this.points = points;
  }

  /** Builds the filter for a store that has rows. */
  public static <T> BuiltFilter<T> arrange(
      Distances<T> distances,
      ContractiveEmbedding<T> embedding,
      boolean whole,
      long seed,
      PointIndex.PointIndexer builder) {
    EmbeddedBounds<T> bounds = EmbeddedBounds.fit(distances, embedding, whole, seed);
    return arrange(distances, bounds, seed, builder, Origins.none());
  }

  @Override
  public BuiltFilter<T> extendTo(Distances<T> distances, Origins<T> origins) {
    return arrange(distances, bounds.suiting(distances, seed), seed, builder, origins);
  }

  private static <T> BuiltFilter<T> arrange(
      Distances<T> distances,
      EmbeddedBounds<T> bounds,
      long seed,
      PointIndex.PointIndexer builder,
      Origins<T> origins) {
    Execution execution = distances.workers().execution();
    Store<T> store = distances.store();
    int[] order = IntStream.range(0, store.size()).toArray();
    double[][] points = new double[order.length][];
    IdentityHashMap<EmbeddingFilter<T>, int[]> pointRows = new IdentityHashMap<>();
    List<T> unknown = new ArrayList<>();
    for (int row : order) {
      if (origins.filter(row) instanceof EmbeddingFilter<T> source) {
        int[] rowOf =
            pointRows.computeIfAbsent(
                source, _ -> source.points.ids().rowsById(source.points.store().size()));
        points[row] = source.points.store().get(rowOf[origins.row(row)]);
      } else {
        unknown.add(store.get(row));
      }
    }
    double[][] transformed = bounds.embedding.transformAll(unknown, execution);
    for (int row = 0, next = 0; next < transformed.length; row++) {
      points[row] = origins.filter(row) == null ? transformed[next++] : points[row];
    }
    PointIndex ranked = builder.build(Arrays.asList(points), execution);
    EmbeddingFilter<T> filter = new EmbeddingFilter<>(store, bounds, seed, builder, ranked);
    return new BuiltFilter<>(order, store, filter, distances.calls() + bounds.newCalls());
  }

  /** Returns the first of the store's rows that has a row of the inner index as its point. */
  private static int rowOfPoint(PointIndex points, int point) {
    return (int) points.ids().id(points.ids().start(point));
  }

  @Override
  public Refit refit() {
    return Refit.IMPOSSIBLE;
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    out.writePart(
        TAG,
        VERSION,
        () -> {
          bounds.save(out);
          Identity.of(SavedMetrics.unpacked(bounds.embedding.pointMetric())).save(out);
          points.save(out);
        });
  }

  /** Reads what {@link #save} wrote after the bounds, and refuses another embedding. */
  public static <T> Filter<T> open(
      Loader in,
      Store<T> store,
      EmbeddedBounds<T> bounds,
      long seed,
      PointIndex.PointIndexer builder,
      Supplier<PointIndex> saved) {
    Embedding<T> embedding = bounds.embedding;
    if (Identity.of(SavedMetrics.unpacked(embedding.pointMetric()))
        .differenceFrom(Identity.open(in))
        .isPresent()) {
      throw otherEmbedding(in, "its points have another metric");
    }
    PointIndex points = saved.get();
    int checks = Math.min(CHECKED_ROWS, points.store().size());
    for (long check = 0; check < checks; check++) {
      int row = (int) (check * points.store().size() / checks);
      T object = store.get(rowOfPoint(points, row));
      if (!bounds.agree(embedding.transform(object), points.store().get(row))) {
        throw otherEmbedding(in, "an object has other coordinates");
      }
    }
    // These calls belong to no query.
    bounds.newCalls();
    return new EmbeddingFilter<>(store, bounds, seed, builder, points);
  }

  public static UncheckedIOException otherEmbedding(Loader in, String sign) {
    return in.refuse(
        Problem.OTHER_METRIC, "this index was built through another embedding: " + sign + ".");
  }

  @Override
  public Candidates<T> newCandidates() {
    return new EmbeddedCandidates();
  }

  @Override
  public long bytes() {
    return points.bytes();
  }

  private final class EmbeddedCandidates implements CheckedCandidates<T> {
    private final RowSearcher<double[]> searcher = points.newSearcher();
    private final RejectedRows rejected = new RejectedRows();
    private QueryCache.@Nullable Slot next;
    private @Nullable T query;
    private double[] point = {};
    private double slack;
    private boolean ordered;

    /** Gives the next point, or null after the last. */
    private @Nullable Supplier<@Nullable RowMatch> ranked;

    private double lastBound;

    @Override
    public void share(QueryCache.Slot slot) {
      next = slot;
    }

    @Override
    public void start(T query, int wanted) {
      this.query = query;
      QueryCache.Slot slot = next == null ? new QueryCache.Slot() : next;
      next = null;
      point = slot.values(() -> bounds.embedding.transform(query));
      slack = bounds.slack(point);
      ordered = wanted > 0;
      ranked = null;
      lastBound = 0;
    }

    @Override
    public boolean next(double cutoff, CandidateBatch batch) {
      if (ranked == null) {
        ranked = rank(SearchGoal.EVERYTHING.withRadius(bounds.reach(cutoff, slack)));
      }
      RowMatch match = ranked.get();
      if (match == null) {
        return false;
      }
      lastBound = bounds.bound(match.distance(), slack);
      if (lastBound > cutoff) {
        ranked = () -> null;
        return false;
      }
      batch.add((int) match.id(), lastBound);
      return true;
    }

    private Supplier<@Nullable RowMatch> rank(SearchGoal goal) {
      if (ordered) {
        return searcher.byDistance(point, goal)::next;
      }
      Iterator<RowMatch> matches = searcher.search(point, goal).iterator();
      return () -> matches.hasNext() ? matches.next() : null;
    }

    @Override
    public double remainingBound() {
      return lastBound;
    }

    @Override
    public boolean reliesOnUser() {
      return store.callsUserCode() || bounds.embedding.asFitted().isEmpty();
    }

    @Override
    public RejectedRows rejected(double cutoff) {
      rejected.clear();
      int count = points.store().size();
      int sampled = Math.min(count, SAMPLED_POINTS);
      for (long i = 0; i < sampled; i++) {
        int row = (int) (i * count / sampled);
        double bound = bounds.bound(bounds.embedding.distance(point, searcher.get(row)), slack);
        rejected.add(rowOfPoint(points, row), bound, cutoff);
      }
      return rejected;
    }

    @Override
    public void refined(int row, double bound, double distance) {
      if (distance < bound) {
        throw Violations.stretched(Objects.requireNonNull(query), store.get(row), distance, bound);
      }
    }

    @Override
    public long takeCalls() {
      return bounds.newCalls();
    }
  }
}
