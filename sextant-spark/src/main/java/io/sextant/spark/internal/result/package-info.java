/** Pairs and components of numbered rows to data frames. */
@NullMarked
package io.sextant.spark.internal.result;

import org.jspecify.annotations.NullMarked;
