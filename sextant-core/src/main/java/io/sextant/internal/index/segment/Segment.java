package io.sextant.internal.index.segment;

import io.sextant.internal.filter.Filter;
import io.sextant.internal.run.Workers;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Distinct objects in a filter's order, with that filter and their ids. Its rows never change.
 *
 * @param keyTables null if no key table may be built
 */
public record Segment<T>(AccessPath<T> main, @Nullable KeyTables<T> keyTables, Fitting fitting) {
  /** Returns the quickest route for {@code queries} more queries within {@code radius}. */
  public AccessPath<T> route(double radius, long queries, Workers workers) {
    return route(radius, queries, null, workers);
  }

  /** As the other, for a segment among several, whose tables together take {@code keyBytes}. */
  public AccessPath<T> route(
      double radius, long queries, @Nullable LongSupplier keyBytes, Workers workers) {
    return keyTables == null ? main : keyTables.route(radius, queries, keyBytes, workers);
  }

  public long keyBytes() {
    return keyTables == null ? 0 : keyTables.bytes();
  }

  /** Returns how many times worse the filter prunes these rows than those it was fitted to. */
  public double drift() {
    return fitting.drift();
  }

  /** Returns the key tables that have been built so far, by radius. */
  public SortedMap<Double, Filter<T>> builtKeys() {
    return keyTables == null ? new TreeMap<>() : keyTables.built();
  }

  public long bytes() {

    return main.store.bytes() + main.filter.bytes() + main.ids.bytes() + keyBytes();
  }
}
