package io.sextant.spark.internal.join;

import io.sextant.spark.Strategy;
import java.io.Serializable;

/**
 * Settings that change a join's time and memory, and never its answer.
 *
 * @param partitions the number of tasks that join, or 0 to go by the cores and the size of the data
 * @param broadcastBytes the largest side that {@link Strategy#AUTO} may broadcast
 * @param blockBytes the most bytes of each side's items that a task holds at once
 */
public record Tuning(Strategy strategy, int partitions, long broadcastBytes, long blockBytes)
    implements Serializable {
  public static final Tuning DEFAULTS = new Tuning(Strategy.AUTO, 0, 64 << 20, 64 << 20);

  public Tuning withStrategy(Strategy other) {
    return new Tuning(other, partitions, broadcastBytes, blockBytes);
  }

  public Tuning withPartitions(int count) {
    return new Tuning(strategy, count, broadcastBytes, blockBytes);
  }

  public Tuning withBroadcastBytes(long bytes) {
    return new Tuning(strategy, partitions, bytes, blockBytes);
  }

  public Tuning withBlockBytes(long bytes) {
    return new Tuning(strategy, partitions, broadcastBytes, bytes);
  }
}
