/** Metrics on texts that each stand for one value: a label or a time. */
@NullMarked
package io.sextant.internal.metric.scalar;

import org.jspecify.annotations.NullMarked;
