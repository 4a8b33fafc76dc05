/** Packed texts, and what all metrics on text share. */
@NullMarked
package io.sextant.internal.metric.text;

import org.jspecify.annotations.NullMarked;
