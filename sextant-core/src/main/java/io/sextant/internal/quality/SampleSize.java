package io.sextant.internal.quality;

import io.sextant.Index;
import io.sextant.Search;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/** How many objects a profile searches for, unless it is told: fewer where a search is costly. */
final class SampleSize {
  static final int USUAL = 2000;
  private static final int LEAST = 125;

  /** What the sample's searches for their nearest may take, on one thread. */
  private static final double PATIENCE_NANOS = 10e9;

  private SampleSize() {}

  /**
   * Halves the usual size until it is affordable, going by the median of a few searches.
   *
   * @param nanosPerCall of a built-in metric, whose calls are counted so that the size repeats.
   *     Without it the searches are timed
   */
  static <T> int affordable(
      Index<T> index, List<T> queries, Search search, OptionalDouble nanosPerCall) {
    double[] nanos = new double[queries.size()];
    for (int i = 0; i < nanos.length; i++) {
      long earlierCalls = index.statistics().searchDistanceCalls();
      long start = System.nanoTime();
      var _ = index.search(queries.get(i), search);
      double timed = (double) (System.nanoTime() - start);
      long calls = index.statistics().searchDistanceCalls() - earlierCalls;
      nanos[i] = nanosPerCall.isPresent() ? calls * nanosPerCall.getAsDouble() : timed;
    }
    Arrays.sort(nanos);
    int size = USUAL;
    while (size > LEAST
        && Math.min(size, index.size()) * nanos[nanos.length / 2] > PATIENCE_NANOS) {
      size /= 2;
    }
    return size;
  }
}
