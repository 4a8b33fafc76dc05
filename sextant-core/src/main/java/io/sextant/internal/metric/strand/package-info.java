/** Lets any store and filter of sequences serve both strands of a query. */
@NullMarked
package io.sextant.internal.metric.strand;

import org.jspecify.annotations.NullMarked;
