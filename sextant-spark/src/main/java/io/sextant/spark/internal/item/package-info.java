/** The items of a join, and how they are packed for a shuffle and spilled to disk. */
@NullMarked
package io.sextant.spark.internal.item;

import org.jspecify.annotations.NullMarked;
