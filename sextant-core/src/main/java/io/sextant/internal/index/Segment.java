package io.sextant.internal.index;

import io.sextant.internal.run.Workers;
import org.jspecify.annotations.Nullable;

/**
 * Distinct objects in a filter's order, with that filter and their ids. Its rows never change.
 *
 * @param keyTables null if no key table may be built
 */
record Segment<T>(Route<T> main, @Nullable KeyTables<T> keyTables) {
  /** Returns the quickest route for {@code queries} more queries within {@code radius}. */
  Route<T> route(double radius, long queries, Workers workers) {
    return keyTables == null ? main : keyTables.route(radius, queries, workers);
  }

  long bytes() {
    long keys = keyTables == null ? 0 : keyTables.bytes();
    return main.store.bytes() + main.filter.bytes() + main.ids.bytes() + keys;
  }
}
