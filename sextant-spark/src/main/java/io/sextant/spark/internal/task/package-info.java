/** The part of a join that one task runs. It needs no Spark. */
@NullMarked
package io.sextant.spark.internal.task;

import org.jspecify.annotations.NullMarked;
