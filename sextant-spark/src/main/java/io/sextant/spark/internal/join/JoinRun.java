package io.sextant.spark.internal.join;

import io.sextant.spark.internal.task.TaskJoin;
import org.apache.spark.api.java.JavaRDD;

/** A join as Spark's tasks. */
interface JoinRun<T> {
  /** Returns one piece of work for each task. It cannot be stored, and is used where it is made. */
  JavaRDD<TaskJoin<T>> work();

  /** Returns whether a left item meets all the right ones at once, so that no lists are merged. */
  boolean listsAreFinal();

  RunStatistics statistics();
}
