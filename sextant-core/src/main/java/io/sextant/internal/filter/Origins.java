package io.sextant.internal.filter;

import org.jspecify.annotations.Nullable;

/** For each row of a new segment, where the model has placed it before, if it has. */
public interface Origins<T> {
  /** Returns the origins of rows that are all new. */
  static <T> Origins<T> none() {
    return new Origins<>() {
      @Override
      public @Nullable FittedFilter<T> filter(int row) {
        return null;
      }

      @Override
      public int row(int row) {
        throw new IllegalStateException("row " + row + " is new");
      }
    };
  }

  /** Returns a filter with the same model that holds the row, or null if the row is new to it. */
  @Nullable FittedFilter<T> filter(int row);

  /** Returns the row's number in its {@link #filter}. */
  int row(int row);
}
