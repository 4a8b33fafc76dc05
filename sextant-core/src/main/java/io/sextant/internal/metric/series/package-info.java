/** Distances between time series, or between curves, which may differ in length. */
@NullMarked
package io.sextant.internal.metric.series;

import org.jspecify.annotations.NullMarked;
