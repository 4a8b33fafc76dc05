package io.sextant.internal.filter.sum;

import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.sum.FieldIndex.FieldIndexer;
import io.sextant.internal.filter.sum.FieldSample.ShareCost;
import io.sextant.internal.filter.sum.Splits.Split;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.Summand;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.metric.Fact;
import io.sextant.metric.Part;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Searches a weighted sum through its fields. If the sum is within a radius, then however that is
 * {@linkplain Splits split}, some field is within its share. Where those shares take in too many
 * rows, it {@linkplain SketchScan adds up the fields' bounds} for each row instead.
 *
 * <p>A field is indexed when a split first needs it. Nothing is saved: the file says "scan", and an
 * opened segment scans until its queries would have repaid the indexes.
 */
public final class SumFilter<T> implements Filter<T> {
  /** Queries that lack yet other fields make do with a scan. */
  private static final int MOST_PATTERNS = 1024;

  /**
   * What a sample says of the fields.
   *
   * @param complete the splits for a query that has every field
   * @param partial the splits by the fields that a query lacks
   * @param sketched the sorted bounds that the sketches give for sampled pairs
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Estimate(
      List<List<ShareCost>> costs,
      Splits complete,
      Map<BitSet, Splits> partial,
      double[] sketched) {}

  final int rows;
  final List<IndexedField<?>> fields = new ArrayList<>();

  /** The estimated time for a row that a field offers. */
  final double rowNanos;

  private final Store<T> store;
  private final FieldIndexer indexer;
  private final boolean forced;
  private final AtomicInteger scans = new AtomicInteger();
  private volatile @Nullable Estimate estimate;
  private volatile @Nullable List<FieldSketch<T, ?>> sketches;

  /**
   * Takes a store that has summands, and does no work yet.
   *
   * @param forced whether to search the fields even where a scan would be quicker
   */
  public SumFilter(Store<T> store, FieldIndexer indexer, boolean forced) {
    this.store = store;
    this.indexer = indexer;
    this.forced = forced;
    rows = store.size();
    rowNanos = store.nanosPerCall().orElse(FilterCosts.FIELD_USER_CALL) + FilterCosts.FIELD_ROW;
    store.summands().forEach(summand -> fields.add(new IndexedField<>(summand)));
  }

  /** Returns the estimated time of a query within {@code radius}, as a share of a scan's. */
  public double share(double radius, Workers workers) {
    Split split = estimate(workers).complete.covering(radius);
    return Math.min(split == null ? scanNanos() : split.nanos(), sketchNanos(radius)) / scanNanos();
  }

  /**
   * Returns the time of a scan of the sketches, or infinity if it is no quicker than a plain one.
   */
  double sketchNanos(double radius) {
    Estimate known = estimate;
    if (known == null || known.sketched.length == 0) {
      return Double.POSITIVE_INFINITY;
    }
    int found = Arrays.binarySearch(known.sketched, Splits.roundedUp(radius));
    double passing = (double) (found < 0 ? ~found : found) / known.sketched.length;
    double nanos =
        fields.size() * (SketchScan.QUERY_NANOS + rows * SketchScan.ROW_NANOS)
            + rows * passing * rowNanos;
    return forced || nanos < scanNanos() ? nanos : Double.POSITIVE_INFINITY;
  }

  /** Returns the sketches, which the first call builds. */
  List<FieldSketch<T, ?>> sketches() {
    List<FieldSketch<T, ?>> built = sketches;
    return built != null ? built : sketches(alone());
  }

  private synchronized List<FieldSketch<T, ?>> sketches(Workers workers) {
    List<FieldSketch<T, ?>> built = sketches;
    if (built == null) {
      built = FieldSketch.allOf(store, workers.silent());
      sketches = built;
    }
    return built;
  }

  private double scanNanos() {
    return rows * (rowNanos - FilterCosts.FIELD_ROW) * FilterCosts.FIELD_SCAN_SHARE;
  }

  /**
   * Indexes the fields that {@code radius} needs, or all if it is infinite. The rows take the order
   * of the field with the greatest share, so that the rows of a query lie together in memory and a
   * self-join can skip the earlier values.
   */
  public BuiltFilter<T> arrange(double radius, Workers workers) {
    Estimate known = estimate(workers);
    Split split = known.complete.covering(radius);
    if (sketchNanos(radius) < (split == null ? scanNanos() : split.nanos())) {
      sketches(workers);
      return new BuiltFilter<>(IntStream.range(0, rows).toArray(), store, this, 0);
    }
    double[] shares = split == null ? null : split.shares();
    int lead = 0;
    for (int field = 1; shares != null && field < fields.size(); field++) {
      if (weight(field) * shares[field] > weight(lead) * shares[lead]) {
        lead = field;
      }
    }
    FieldIndex<?> leading = fields.get(lead).index(radiusOf(shares, lead), workers);
    int[] order = IntStream.range(0, rows).map(place -> (int) leading.ids().id(place)).toArray();
    SumFilter<T> arranged = new SumFilter<>(store.select(order, workers), indexer, forced);
    arranged.estimate = known;
    arranged.fields.get(lead).lead(leading);
    for (int field = 0; field < fields.size(); field++) {
      if (shares == null || shares[field] > 0) {
        arranged.fields.get(field).index(radiusOf(shares, field), workers);
      }
    }
    return new BuiltFilter<>(order, arranged.store, arranged, 0);
  }

  private double weight(int field) {
    return fields.get(field).summand.part().weight();
  }

  private static double radiusOf(double @Nullable [] shares, int field) {
    return shares == null ? Double.POSITIVE_INFINITY : Math.max(0, Math.nextDown(shares[field]));
  }

  /** Counts a query, and returns its splits, or null if it is to scan. */
  @Nullable Splits splitsFor(T query) {
    Estimate ready = estimate;
    if (ready == null && !forced && scans.incrementAndGet() <= FilterCosts.FIELD_BUILD_SCANS) {
      return null;
    }
    Estimate known = ready != null ? ready : estimate(alone());
    BitSet lacked = new BitSet(0);
    for (int field = 0; field < fields.size(); field++) {
      lacked.set(field, fields.get(field).summand.part().isMissingFrom(query));
    }
    if (lacked.isEmpty()) {
      return known.complete;
    }
    return known.partial.size() < MOST_PATTERNS
        ? known.partial.computeIfAbsent(lacked, _ -> splits(known.costs, lacked))
        : known.partial.get(lacked);
  }

  /** A build during a query runs on its thread, since the others are busy with theirs. */
  private static Workers alone() {
    return new Workers(Execution.defaults().withThreads(1));
  }

  private synchronized Estimate estimate(Workers workers) {
    Estimate known = estimate;
    if (known == null) {
      List<List<ShareCost>> costs = new ArrayList<>();
      for (IndexedField<?> field : fields) {
        Store<?> values = field.values(workers);
        costs.add(
            FieldSample.costs(
                field.summand, values, indexer.queryNanos(values, workers), rowNanos, mostNanos()));
      }
      known =
          new Estimate(
              costs,
              splits(costs, new BitSet()),
              new ConcurrentHashMap<>(),
              FieldSample.sketched(store, workers.silent()));
      estimate = known;
    }
    return known;
  }

  private double mostNanos() {
    return forced ? Double.POSITIVE_INFINITY : scanNanos();
  }

  /** A field that the query lacks adds the same for every row, with no search. */
  private Splits splits(List<List<ShareCost>> costs, BitSet lacked) {
    double[] weights = new double[fields.size()];
    double[] given = new double[weights.length];
    boolean[] whole = new boolean[weights.length];
    List<List<ShareCost>> searched = new ArrayList<>();
    for (int field = 0; field < weights.length; field++) {
      Part<T, ?> part = fields.get(field).summand.part();
      weights[field] = part.weight();
      given[field] = lacked.get(field) ? part.ifMissing() : 0;
      whole[field] = part.metric().facts().contains(Fact.WHOLE_NUMBERS);
      searched.add(lacked.get(field) ? List.of() : costs.get(field));
    }
    return new Splits(weights, whole, given, searched, mostNanos());
  }

  @Override
  public Candidates<T> newCandidates() {
    return new SumCandidates<>(this);
  }

  @Override
  public long bytes() {
    List<FieldSketch<T, ?>> built = sketches;
    return fields.stream().mapToLong(IndexedField::bytes).sum()
        + (built == null ? 0 : built.stream().mapToLong(FieldSketch::bytes).sum());
  }

  /** A summand, and its index once that has been built. */
  final class IndexedField<P> {
    final Summand<T, P> summand;

    /** Whether the sum's rows lie in the order of the index's ids, which then need no look-up. */
    boolean leads;

    private @Nullable Store<P> values;
    private volatile @Nullable FieldIndex<P> index;

    IndexedField(Summand<T, P> summand) {
      this.summand = summand;
    }

    private synchronized Store<P> values(Workers workers) {
      if (values == null) {
        values = summand.values().apply(workers.silent());
      }
      return values;
    }

    @SuppressWarnings("unchecked") // It was built for this field, with the rows in another order.
    private void lead(FieldIndex<?> built) {
      index = (FieldIndex<P>) built;
      leads = true;
    }

    FieldIndex<P> index() {
      return index(Double.POSITIVE_INFINITY, alone());
    }

    private synchronized FieldIndex<P> index(double radius, Workers workers) {
      FieldIndex<P> built = index;
      if (built == null) {
        built = indexer.index(summand.part().metric(), values(workers), radius, workers.silent());
        index = built;
        values = null;
      }
      return built;
    }

    private long bytes() {
      FieldIndex<P> built = index;
      return built == null ? 0 : built.bytes();
    }
  }
}
