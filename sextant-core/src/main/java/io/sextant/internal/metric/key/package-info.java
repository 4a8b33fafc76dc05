/** Keys that near objects must share, for key tables and for joins across machines. */
@NullMarked
package io.sextant.internal.metric.key;

import org.jspecify.annotations.NullMarked;
