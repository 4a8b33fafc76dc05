package io.sextant.table.spec;

import io.sextant.metric.DataType;
import io.sextant.metric.Metric;

/**
 * A distance of your own, and the type as which it takes the compared cells.
 *
 * @param type text, bits or a type of vector
 */
public record CustomMetric<T>(Metric<T> metric, DataType<T> type) {}
