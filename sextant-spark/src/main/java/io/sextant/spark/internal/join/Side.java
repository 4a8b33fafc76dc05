package io.sextant.spark.internal.join;

import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** One side's items, and what the driver knows of them. */
@SuppressWarnings("serial") // Spark sends its lambdas only to its own executors.
record Side(JavaRDD<Item> items, Sample sample) {
  /** Up to so many samples go straight to the driver. */
  private static final int FEW_PARTITIONS = 64;

  /** Runs the job that counts and samples the items. */
  static Side survey(JavaRDD<Item> items, long capacity) {
    int parts = items.getNumPartitions();
    if (parts == 0) {
      return new Side(items, Sample.of(List.<Item>of().iterator(), capacity));
    }
    long quota = Math.min(capacity, 2 * capacity / Math.min(parts, FEW_PARTITIONS));
    JavaRDD<Sample> samples =
        items.mapPartitions(part -> List.of(Sample.of(part, quota)).iterator());
    return new Side(
        items, samples.treeReduce((a, b) -> a.merge(b, capacity), parts > FEW_PARTITIONS ? 2 : 1));
  }

  /** Brings the items to the driver, unless the sample holds them all. */
  SmallSide collect() {
    return new SmallSide(
        sample.isWhole() ? List.of(sample.chunk().bytes()) : chunks(1 << 20).collect());
  }

  /** Returns the items in chunks of about this weight. */
  JavaRDD<byte[]> chunks(long weight) {
    return items.mapPartitions(part ->
        Lazy.map(Lazy.batches(part, Copy::weight, weight), batch -> Chunk.of(batch).bytes()));
  }
}
