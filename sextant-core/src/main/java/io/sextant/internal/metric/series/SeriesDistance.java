package io.sextant.internal.metric.series;

import io.sextant.internal.kernel.align.SeriesKernels;
import io.sextant.internal.metric.Bounds;
import io.sextant.internal.storage.Sequences;
import io.sextant.metric.InvalidObjectException;
import java.util.Optional;

/** A distance between series or curves, whatever type their numbers came in. */
interface SeriesDistance {
  /** Returns how many numbers make a point. */
  int axes();

  boolean isMetric();

  default boolean takesEmptySeries() {
    return false;
  }

  /** Returns about how long a distance between series of so many points takes in a search. */
  double nanos(double points);

  /** See {@link io.sextant.internal.metric.Store#scansPerPivot}. */
  double scansPerPivot();

  SeriesEvaluator newEvaluator(SeriesKernels kernels);

  /** Returns lower bounds for packed series, if there are any that are worth their time. */
  Optional<Bounds<double[]>> bounds(Sequences rows, SeriesKernels kernels);

  /** Refuses a series of {@code count} numbers that this cannot measure. */
  default void checkCount(int count) {
    if (count == 0 && !takesEmptySeries()) {
      throw new InvalidObjectException("has no numbers");
    } else if (count % axes() != 0) {
      throw new InvalidObjectException(
          ("has " + count + " numbers, which do not make points of " + axes())
              + "; fix it, or set the metric's dimensions");
    }
  }

  /** Measures from one query at a time. It holds scratch space for one thread. */
  interface SeriesEvaluator {
    void bind(double[] query);

    /** Returns the distance to the first {@code count} values, or any value above the limit. */
    double distance(double[] values, int count, double limit);

    /** Returns how many rows are best given to {@link #screen} at once. */
    default int width() {
      return 1;
    }

    /** Returns a bit for each of the first {@code count} rows that may be within the limit. */
    default int screen(RowReader reader, int[] rows, int count, double limit) {
      return -1;
    }
  }
}
