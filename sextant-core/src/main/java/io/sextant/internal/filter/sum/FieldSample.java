package io.sextant.internal.filter.sum;

import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.Summand;
import io.sextant.internal.pivot.Samples;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;

/** Estimates from a sample what it costs to search one field, for a range of shares. */
final class FieldSample {
  private static final int MOST_QUERIES = 32;
  private static final int MOST_ROWS = 1024;

  /** The number of shares that are tried below the usual distance, where a sample has few pairs. */
  private static final int SMALL_SHARES = 12;

  /** The time to find and measure the rows whose value is nearer than {@code share}. */
  record ShareCost(double share, double nanos) {}

  private FieldSample() {}

  /**
   * Returns the costs in rising order of share, as far as the first that exceeds {@code mostNanos}.
   *
   * @param rowNanos the time that the sum takes for a row that this field offers
   */
  static List<ShareCost> costs(
      Summand<?, ?> field,
      Store<?> values,
      DoubleUnaryOperator queryNanos,
      double rowNanos,
      double mostNanos) {
    int[] rows = Samples.draw(values.size(), MOST_ROWS, new SplittableRandom(0));
    double[] distances = distances(field, values, rows);
    boolean whole = field.part().metric().facts().contains(Fact.WHOLE_NUMBERS);
    SortedSet<Double> shares = shares(distances, whole);
    if (field.part().isOptional() && field.part().ifMissing() > 0) {
      // This is the greatest share that leaves out the rows that lack the field.
      shares.add(field.part().ifMissing());
    }
    double distinct = distinctShare(values, rows);
    List<ShareCost> costs = new ArrayList<>();
    int nearer = 0;
    for (double share : shares) {
      while (nearer < distances.length && distances[nearer] < share) {
        nearer++;
      }
      double offered = (double) values.size() * nearer / Math.max(1, distances.length);
      double search = distinct * queryNanos.applyAsDouble(Math.nextDown(share));
      costs.add(new ShareCost(share, FilterCosts.FIELD_QUERY + search + offered * rowNanos));
      if (costs.getLast().nanos > mostNanos) {
        break;
      }
    }
    return costs;
  }

  /** Returns the sorted distances from the first few rows to the others. */
  private static <P> double[] distances(Summand<?, ?> field, Store<P> values, int[] rows) {
    int queries = Math.min(MOST_QUERIES, rows.length / 2);
    double[] all = new double[queries * (rows.length - queries)];
    Scorer<P> scorer = values.newScorer();
    double[] run = new double[Scorer.MAX_WIDTH];
    for (int query = 0, filled = 0; query < queries; query++) {
      scorer.bind(values.get(rows[query]));
      for (int from = queries; from < rows.length; from += scorer.width()) {
        int count = Math.min(scorer.width(), rows.length - from);
        int[] some = Arrays.copyOfRange(rows, from, from + count);
        scorer.distances(some, count, Double.POSITIVE_INFINITY, run);
        for (int i = 0; i < count; i++) {
          all[filled++] = field.missing().get(some[i]) ? field.part().ifMissing() : run[i];
        }
      }
    }
    Arrays.sort(all);
    return all;
  }

  /**
   * Returns the sorted sums of the sketches' bounds for some pairs, or none if no field has one.
   */
  static <T> double[] sketched(Store<T> sum, Workers workers) {
    Store<T> sample =
        sum.select(Samples.draw(sum.size(), SketchScan.BLOCK, new SplittableRandom(0)), workers);
    List<FieldSketch<T, ?>> sketches = FieldSketch.allOf(sample, workers);
    int queries = sketches.isEmpty() ? 0 : Math.min(MOST_QUERIES, sample.size() / 2);
    int others = sample.size() - queries;
    double[] all = new double[queries * others];
    SketchScan<T> scan = new SketchScan<>(sketches);
    for (int query = 0; query < queries; query++) {
      scan.start(sample.get(query));
      System.arraycopy(scan.sums(queries, others), 0, all, query * others, others);
    }
    Arrays.sort(all);
    return all;
  }

  /** Estimates the distinct values for each row, from those seen once and twice (Chao, 1984). */
  private static double distinctShare(Store<?> values, int[] rows) {
    Map<Long, Integer> counts = new HashMap<>();
    for (int row : rows) {
      counts.merge(values.hash(row), 1, Integer::sum);
    }
    double once = 0;
    double twice = 0;
    for (int count : counts.values()) {
      once += count == 1 ? 1 : 0;
      twice += count == 2 ? 1 : 0;
    }
    return Math.min(1, (counts.size() + once * once / Math.max(1, 2 * twice)) / values.size());
  }

  /** Returns shares that each let about twice as many pairs through as the last, and small ones. */
  private static SortedSet<Double> shares(double[] distances, boolean whole) {
    TreeSet<Double> shares = new TreeSet<>();
    for (int rank = 1; rank <= distances.length; rank *= 2) {
      shares.add(distances[rank - 1]);
    }
    // Where most pairs are equal, the rest set the scale.
    int equal = 0;
    while (equal < distances.length && distances[equal] == 0) {
      equal++;
    }
    double usual = equal < distances.length ? distances[(equal + distances.length) / 2] : 1;
    for (int step = 1; step <= SMALL_SHARES; step++) {
      double share = usual * StrictMath.pow(0.6, step - 1);
      shares.add(whole ? Math.ceil(share) : share);
      shares.add(whole ? step : share);
    }
    return shares.subSet(0.0, false, Double.POSITIVE_INFINITY, false);
  }
}
