package io.sextant.spark.internal.join;

import io.sextant.spark.Strategy;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.util.CollectionAccumulator;

/** What each task received, which Spark carries back to the driver. */
final class TaskCounters implements Serializable {
  private static final long serialVersionUID = 1;

  private record Received(int round, int task, long copies, long bytes) implements Serializable {}

  private final CollectionAccumulator<Received> counters;

  TaskCounters(SparkContext context) {
    counters = context.collectionAccumulator();
  }

  /** Notes what a task has received so far. A later note replaces it, as a retry's does. */
  void note(int round, int task, long copies, long bytes) {
    counters.add(new Received(round, task, copies, bytes));
  }

  /** Sums up, with copies and bytes that all tasks shared. */
  RunStatistics statistics(
      Strategy strategy, int tasks, long rows, long sharedCopies, long sharedBytes) {
    Map<List<Integer>, Received> last = new HashMap<>();
    for (Received received : counters.value()) {
      last.merge(
          List.of(received.round, received.task), received, (a, b) -> a.copies > b.copies ? a : b);
    }
    long[] byTask = new long[tasks];
    long copies = 0;
    long bytes = sharedBytes;
    long largest = 0;
    for (Received received : last.values()) {
      byTask[received.task] += received.copies;
      largest = Math.max(largest, byTask[received.task]);
      copies += received.copies;
      bytes += received.bytes;
    }
    double share = (double) largest / Math.max(1, copies);
    return new RunStatistics(strategy, tasks, rows, copies + sharedCopies, bytes, share);
  }
}
