package io.sextant.table.internal;

import io.sextant.Index;
import io.sextant.Search;
import io.sextant.internal.metric.strand.BothStrands;
import io.sextant.io.ColumnBatch;
import io.sextant.metric.Metric;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The column {@code strand} of a job on both strands: {@code +} where the query as it stands is at
 * the pair's distance, and {@code -} where only its reverse complement is.
 */
public final class Strands {
  public static final String COLUMN = "strand";

  /** A match this long, such as a chromosome, gets an index of its own once it is often hit. */
  private static final int LONG_MATCH = 1 << 16;

  private static final int HITS_BEFORE_INDEX = 4;

  private final Metric<?> metric;
  private final Map<Long, Integer> hitsOfLong = new HashMap<>();
  private final Map<Long, Index<String>> indexes = new HashMap<>();

  /** Takes the job's metric. One of a single strand gets no column. */
  public Strands(Metric<?> metric) {
    this.metric = metric;
  }

  /** Returns the strand of a pair that is so far apart under a metric of both. */
  public static String of(Metric<?> both, Object query, Object match, double distance) {
    return sign(oneStrand(both).distance((String) query, (String) match, distance) <= distance);
  }

  private static Metric<String> oneStrand(Metric<?> both) {
    return ((BothStrands) both).oneStrand();
  }

  private static String sign(boolean forward) {
    return forward ? "+" : "-";
  }

  /**
   * Adds the column to a batch. The rows' objects are fetched at once, since a saved index may be
   * closed before the batch is read.
   *
   * @param unpaired the rows that hold no pair, whose cells are empty
   */
  public ColumnBatch addTo(
      ColumnBatch batch,
      IntFunction<?> queries,
      long[] matchIds,
      LongFunction<?> matches,
      double[] distances,
      IntPredicate unpaired) {
    if (!(metric instanceof BothStrands)) {
      return batch;
    }
    @Nullable String[] known = new String[batch.size()];
    @Nullable Object[] lefts = new Object[batch.size()];
    @Nullable Object[] rights = new Object[batch.size()];
    for (int row = 0; row < batch.size(); row++) {
      if (unpaired.test(row)) {
        continue;
      }
      String query = (String) queries.apply(row);
      Index<String> index = indexes.get(matchIds[row]);
      if (index != null) {
        known[row] = sign(index.count(query, Search.within(distances[row])) > 0);
      } else {
        lefts[row] = query;
        rights[row] = noted(matchIds[row], (String) matches.apply(matchIds[row]));
      }
    }
    return batch.text(
        FieldDistances.freeName(COLUMN, batch.names()),
        row ->
            lefts[row] == null
                ? known[row]
                : of(metric, lefts[row], Objects.requireNonNull(rights[row]), distances[row]));
  }

  private String noted(long id, String match) {
    if (match.length() >= LONG_MATCH
        && hitsOfLong.merge(id, 1, Integer::sum) == HITS_BEFORE_INDEX) {
      indexes.put(id, Index.builder(oneStrand(metric)).build(List.of(match)));
    }
    return match;
  }
}
