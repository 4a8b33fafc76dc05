package io.sextant.internal.search;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one query has measured in earlier segments, so that it measures nothing twice. */
public final class QueryCache {
  /** The query's distances to a model's pivots, or its coordinates under the model. */
  public static final class Slot {
    private double @Nullable [] values;

    /** Returns the shared numbers, which the first segment to ask supplies. */
    public double[] values(Supplier<double[]> first) {
      if (values == null) {
        values = first.get();
      }
      return values;
    }
  }

  private final Map<Integer, Slot> slots = new HashMap<>();

  // The rows that the earlier segments have refined, and the rejected rows that they have verified.
  long refined;
  int verified;

  Slot slot(int model) {
    return slots.computeIfAbsent(model, _ -> new Slot());
  }
}
