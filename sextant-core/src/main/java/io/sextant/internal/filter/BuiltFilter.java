package io.sextant.internal.filter;

import io.sextant.internal.metric.Store;

/**
 * A filter, and its store with the rows in the order that the filter needs.
 *
 * @param order for each row, the row that it had before
 * @param calls the distance calls that the build made
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record BuiltFilter<T>(int[] order, Store<T> store, Filter<T> filter, long calls) {}
