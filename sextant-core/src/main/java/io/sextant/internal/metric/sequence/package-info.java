/** Distances between sequences: position by position, or aligned under a matrix of costs. */
@NullMarked
package io.sextant.internal.metric.sequence;

import org.jspecify.annotations.NullMarked;
