package io.sextant.internal.index;

import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.Sieve;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.run.Execution;
import java.util.BitSet;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Rough times for a built-in metric's plans, in nanoseconds on one thread. They come from counting
 * on a sample, not from a clock, so the same data always gets the same plan.
 */
final class Estimates<T> {
  private static final int SAMPLED_ROWS = 512;
  private static final int SAMPLED_QUERIES = 16;

  /** Adding one feature's bit for one row, among the hundreds that an instruction adds. */
  private static final double NANOS_PER_COUNTED_BIT = 0.004;

  private static final double NANOS_PER_OVERLAP_QUERY = 500;
  private static final double NANOS_PER_INDEXED_ROW = 40;
  private static final double NANOS_PER_INDEXED_FEATURE = 8;

  private final Store<T> store;
  private final double nanosPerCall;
  private @Nullable Store<T> sample;

  Estimates(Store<T> store) {
    this.store = store;
    nanosPerCall = store.nanosPerCall().orElse(1);
  }

  double scan() {
    return store.size() * store.sieve().map(Sieve::nanosPerRow).orElse(nanosPerCall);
  }

  double overlapBuild() {
    Features<T> features = sample().features().orElseThrow();
    double sizes = 0;
    for (int row = 0; row < sample().size(); row++) {
      sizes += features.size(row);
    }
    return store.size()
        * (NANOS_PER_INDEXED_ROW + NANOS_PER_INDEXED_FEATURE * sizes / sample().size());
  }

  /** A query counts in the rows whose size can match, and measures those that share enough. */
  double overlapQuery(double radius) {
    Features<T> features = sample().features().orElseThrow();
    Features.Reader<T> reader = features.newReader();
    int rows = sample().size();
    int queries = Math.min(SAMPLED_QUERIES, rows);
    BitSet own = new BitSet();
    double nanos = 0;
    for (int query = 0; query < queries; query++) {
      int querySize = reader.readRow(query);
      own.clear();
      for (int i = 0; i < querySize; i++) {
        own.set(reader.features()[i]);
      }
      for (int row = 0; row < rows; row++) {
        int size = features.size(row);
        if (row != query && features.bound(querySize, size, Math.min(querySize, size)) <= radius) {
          reader.readRow(row);
          int shared = 0;
          for (int i = 0; i < size; i++) {
            shared += own.get(reader.features()[i]) ? 1 : 0;
          }
          nanos += querySize * NANOS_PER_COUNTED_BIT;
          nanos += features.bound(querySize, size, shared) <= radius ? nanosPerCall : 0;
        }
      }
    }
    return NANOS_PER_OVERLAP_QUERY + nanos / queries * store.size() / rows;
  }

  private synchronized Store<T> sample() {
    if (sample == null) {
      int rows = Math.min(store.size(), SAMPLED_ROWS);
      int[] chosen = new SplittableRandom(0).ints(0, store.size()).distinct().limit(rows).toArray();
      sample = store.select(chosen, new Workers(Execution.defaults()));
    }
    return sample;
  }
}
