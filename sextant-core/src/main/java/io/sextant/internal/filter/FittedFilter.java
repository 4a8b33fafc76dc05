package io.sextant.internal.filter;

import io.sextant.internal.pivot.Distances;
import java.util.Optional;

/** A filter with a fitted model, which can serve the rows of other segments too. */
public interface FittedFilter<T> extends Filter<T> {
  /** What it takes to fit a new model. */
  enum Refit {
    /** Arithmetic alone. */
    CHEAP,
    /** Measuring every row again. */
    COSTLY,
    /** The model is the user's. */
    IMPOSSIBLE
  }

  Refit refit();

  /** Returns where the objects that the model keeps copies of lie among this filter's rows. */
  default PivotRows pivotRows() {
    return new PivotRows(new int[0]);
  }

  /** Builds a filter with this model for a store that has rows, and measures only the new ones. */
  BuiltFilter<T> extendTo(Distances<T> distances, Origins<T> origins);

  /**
   * Returns how far apart the model puts two rows, in a unit of its own, with no distance call. A
   * model that cannot be refitted, or that any data suits, puts them all at 0.
   */
  default double apart(int row, int other) {
    return 0;
  }

  @Override
  default Optional<FittedFilter<T>> fitted() {
    return Optional.of(this);
  }
}
