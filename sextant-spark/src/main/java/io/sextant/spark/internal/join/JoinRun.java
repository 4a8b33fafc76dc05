package io.sextant.spark.internal.join;

import io.sextant.spark.internal.task.TaskJoin;
import org.apache.spark.api.java.JavaRDD;

/** A join as Spark's tasks. */
interface JoinRun<T> {
  /** Returns one piece of work for each task. It cannot be stored, and is used where it is made. */
  JavaRDD<TaskJoin<T>> work();

  /** Returns whether one probe covers all the right items, so that no lists need merging. */
  boolean listsAreFinal();

  RunStatistics statistics();
}
