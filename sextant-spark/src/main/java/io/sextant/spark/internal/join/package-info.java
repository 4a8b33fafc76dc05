/** Joins across machines, from numbered items to pairs of numbers. Start at {@code SpreadJoin}. */
@NullMarked
package io.sextant.spark.internal.join;

import org.jspecify.annotations.NullMarked;
