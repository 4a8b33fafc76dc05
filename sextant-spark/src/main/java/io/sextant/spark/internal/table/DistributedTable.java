package io.sextant.spark.internal.table;

import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import org.apache.spark.api.java.JavaRDD;

/**
 * Records that lie spread over executors, in splits. A split is records that follow each other in
 * the input and that one task reads. Its records are numbered on from its key. Keys rise in the
 * input's order and lie far apart, so no task needs to know how many records the others have.
 */
public interface DistributedTable {
  /** Returns what messages call the table. */
  String name();

  /** Returns a few records that show the type and the columns; none only if the table has none. */
  Dataset<?> sample(SplitReader reader) throws InputException;

  /** Returns the batches of every split. They are the same each time that they are computed. */
  JavaRDD<PackedBatch> read(SplitParser<?> parser) throws InputException;

  /** Rewords a message of a split that has {@code before} records ahead of it in the table. */
  default String locate(String message, long before) {
    return message;
  }
}
