package io.sextant.internal.index.segment;

import io.sextant.internal.filter.Filter;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Distinct objects in a filter's order, with that filter and their ids. Its rows never change.
 *
 * @param keyTables null if no key table may be built
 * @param batchPath null if batches always use the main filter
 */
public record Segment<T>(
    AccessPath<T> main,
    @Nullable KeyTables<T> keyTables,
    @Nullable BatchPath<T> batchPath,
    Fitting fitting) {
  public Segment(
      AccessPath<T> main,
      @Nullable KeyTables<T> keyTables,
      Fitting fitting,
      IndexConfig<T> config) {
    this(main, keyTables, BatchPath.of(main, config), fitting);
  }

  /** Returns the same segment, whose model has another number. */
  Segment<T> withModel(int model) {
    Fitting renumbered = new Fitting(model, fitting.rows(), fitting.baseline(), fitting.drift());
    return new Segment<>(main, keyTables, batchPath, renumbered);
  }

  /** Returns the quickest path for {@code queries} more queries within {@code radius}. */
  public AccessPath<T> path(double radius, long queries, Workers workers) {
    return path(radius, queries, null, workers);
  }

  /** As the other, for a segment among several, whose tables together take {@code keyBytes}. */
  public AccessPath<T> path(
      double radius, long queries, @Nullable LongSupplier keyBytes, Workers workers) {
    if (batchPath != null) {
      return batchPath.path(radius, queries, workers);
    }
    return keyTables == null ? main : keyTables.path(radius, queries, keyBytes, workers);
  }

  /** Writes the store, ids, filter and key tables. */
  public void save(Saver out, StoreFormat<T> stores) {
    stores.save(main.store, out);
    out.writeNumbers(main.ids.ids());
    Numbers starts = main.ids.starts();
    out.writeBoolean(starts != null);
    if (starts != null) {
      out.writeNumbers(starts);
    }
    fitting.save(out);
    main.filter.save(out, stores);
    SortedMap<Double, Filter<T>> keys = builtKeys();
    out.writeInt(keys.size());
    keys.forEach((radius, table) -> {
      out.writeDouble(radius);
      table.save(out, stores);
    });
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
    long forBatches = batchPath == null ? 0 : batchPath.bytes();
    return main.store.bytes() + main.filter.bytes() + main.ids.bytes() + keyBytes() + forBatches;
  }
}
