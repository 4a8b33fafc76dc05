/** Metrics and objects in the forms that travel to executors. */
@NullMarked
package io.sextant.spark.internal.measure;

import org.jspecify.annotations.NullMarked;
