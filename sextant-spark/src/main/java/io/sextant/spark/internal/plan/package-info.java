/** Samples the items, chooses a layout, and assigns the items to its tiles. */
@NullMarked
package io.sextant.spark.internal.plan;

import org.jspecify.annotations.NullMarked;
