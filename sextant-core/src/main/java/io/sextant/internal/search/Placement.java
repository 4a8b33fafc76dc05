package io.sextant.internal.search;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one query has measured of a model that several segments share, so that it measures nothing
 * twice: its distances to the pivots, or its coordinates.
 */
public final class Placement {
  private double @Nullable [] values;

  /** Returns the numbers that the segments share, which the first to ask supplies. */
  public double[] values(Supplier<double[]> first) {
    if (values == null) {
      values = first.get();
    }
    return values;
  }
}
