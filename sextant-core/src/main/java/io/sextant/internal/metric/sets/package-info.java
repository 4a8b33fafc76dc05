/** Jaccard distance, on any sets of tokens. */
@NullMarked
package io.sextant.internal.metric.sets;

import org.jspecify.annotations.NullMarked;
