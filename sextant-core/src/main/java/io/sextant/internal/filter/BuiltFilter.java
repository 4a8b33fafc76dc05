package io.sextant.internal.filter;

import io.sextant.internal.metric.Store;

/** Objects in the order that a filter wants them, with that filter. */
public final class BuiltFilter<T> {
  /** For each row, the row that it had before. */
  public final int[] order;

  public final Store<T> store;
  public final Filter<T> filter;

  /** The distance calls that the build made. */
  public final long calls;

  public BuiltFilter(int[] order, Store<T> store, Filter<T> filter, long calls) {
    this.order = order;
    this.store = store;
    this.filter = filter;
    this.calls = calls;
  }
}
