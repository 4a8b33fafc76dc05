/** Which cells an object belongs to, and how a cell is split into tiles. It needs no Spark. */
@NullMarked
package io.sextant.spark.internal.layout;

import org.jspecify.annotations.NullMarked;
