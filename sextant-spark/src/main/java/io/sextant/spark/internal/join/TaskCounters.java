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

  private record Receipt(int round, int task, long copies, long bytes) implements Serializable {}

  private final CollectionAccumulator<Receipt> receipts;

  TaskCounters(SparkContext context) {
    receipts = context.collectionAccumulator();
  }

  /** Notes what a task has received so far. A later note replaces it, as a retry's does. */
  void note(int round, int task, long copies, long bytes) {
    receipts.add(new Receipt(round, task, copies, bytes));
  }

  /** Sums up, with copies and bytes that all tasks shared. */
  RunStatistics statistics(
      Strategy strategy, int tasks, long rows, long sharedCopies, long sharedBytes) {
    Map<List<Integer>, Receipt> last = new HashMap<>();
    for (Receipt receipt : receipts.value()) {
      last.merge(
          List.of(receipt.round, receipt.task), receipt, (a, b) -> a.copies > b.copies ? a : b);
    }
    long[] byTask = new long[tasks];
    long copies = 0;
    long bytes = sharedBytes;
    long largest = 0;
    for (Receipt receipt : last.values()) {
      byTask[receipt.task] += receipt.copies;
      largest = Math.max(largest, byTask[receipt.task]);
      copies += receipt.copies;
      bytes += receipt.bytes;
    }
    return new RunStatistics(
        strategy,
        tasks,
        rows,
        copies + sharedCopies,
        bytes,
        (double) largest / Math.max(1, copies));
  }
}
