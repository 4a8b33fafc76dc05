package io.sextant.internal.metric;

import io.sextant.internal.run.Workers;
import io.sextant.metric.Metric;
import java.util.function.Function;

/**
 * A field of a sum that has a filter of its own. The weighted distances of a store's summands add
 * up to at most the store's distance, but for rounding, and none is negative.
 *
 * @param getter gives a query's value
 * @param values gives each row's value, which may take a pass over the rows
 */
public record Summand<T, P>(
    double weight, Function<T, P> getter, Metric<P> metric, Function<Workers, Store<P>> values) {}
