package io.sextant.internal.metric;

import io.sextant.internal.run.Workers;
import io.sextant.metric.Part;
import java.util.BitSet;
import java.util.function.Function;

/**
 * A field of a sum that has a filter of its own. The weighted distances of a store's summands add
 * up to at most the store's distance, but for rounding, and none is negative.
 *
 * @param part gives the weight, the metric and a query's value
 * @param values gives each row's value, which may take a pass over the rows
 * @param missing the rows that lack the field, whose values mean nothing
 */
public record Summand<T, P>(Part<T, P> part, Function<Workers, Store<P>> values, BitSet missing) {}
