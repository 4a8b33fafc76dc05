package io.sextant.internal.filter;

import org.jspecify.annotations.Nullable;

/** Says which rows of a new segment a model has coded before, so that their codes can be copied. */
public interface Origins<T> {
  /** Returns the origins of rows that are all new. */
  static <T> Origins<T> none() {
    return _ -> null;
  }

  /** Returns a filter with the same model that holds the row, or null if the row is new to it. */
  @Nullable FittedFilter<T> filter(int row);

  /** Returns the row's number in its {@link #filter}, if it has one. */
  default int row(int row) {
    return row;
  }
}
