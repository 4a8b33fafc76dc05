/** An index's settings, and the cost estimates that choose its plan. */
@NullMarked
package io.sextant.internal.index.plan;

import org.jspecify.annotations.NullMarked;
