package io.sextant.spark.internal.join;

import io.sextant.spark.Strategy;

/**
 * How a join was spread. A task that was retried counts once.
 *
 * @param rows the items of both sides, or of the one side of a self-join
 * @param copies the items that the joining tasks received, in all rounds
 * @param bytes the size of those copies, before Spark compresses them
 * @param largestShare the greatest part of the copies that went to one task
 */
public record RunStatistics(
    Strategy strategy, int partitions, long rows, long copies, long bytes, double largestShare) {
  public double copiesPerRow() {
    return rows == 0 ? 0 : (double) copies / rows;
  }
}
