/** Parquet files and folders. */
@NullMarked
package io.sextant.io.internal.format.parquet;

import org.jspecify.annotations.NullMarked;
