/**
 * Exact joins, search and connected components on Apache Spark. Start at {@link
 * io.sextant.spark.SparkJoin}.
 */
@NullMarked
package io.sextant.spark;

import org.jspecify.annotations.NullMarked;
