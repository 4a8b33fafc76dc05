/** Data frames and files to the items that a join takes. */
@NullMarked
package io.sextant.spark.internal.table;

import org.jspecify.annotations.NullMarked;
