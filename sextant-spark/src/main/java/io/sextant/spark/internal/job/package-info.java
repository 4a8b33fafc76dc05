/** The command line's calls, from files to Parquet. */
@NullMarked
package io.sextant.spark.internal.job;

import org.jspecify.annotations.NullMarked;
