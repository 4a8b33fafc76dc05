package io.sextant.spark.internal.join;

import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.ItemChunk;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.plan.ItemSample;
import io.sextant.spark.internal.task.BroadcastSide;
import io.sextant.spark.internal.task.JoinDefinition;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** One side's items, and what the driver knows of them. */
@SuppressWarnings("serial") // Spark sends its lambdas only to its own executors.
record SampledSide(JavaRDD<Item> items, ItemSample sample) {
  /** Up to so many samples go straight to the driver. */
  private static final int FEW_PARTITIONS = 64;

  /** Runs the job that counts and samples the items. */
  static SampledSide survey(JavaRDD<Item> items, JoinDefinition<?> definition, long capacity) {
    int parts = items.getNumPartitions();
    if (parts == 0) {
      return new SampledSide(
          items, ItemSample.of(List.<Item>of().iterator(), definition, capacity));
    }
    long quota = Math.min(capacity, 2 * capacity / Math.min(parts, FEW_PARTITIONS));
    JavaRDD<ItemSample> samples =
        items.mapPartitions(part -> List.of(ItemSample.of(part, definition, quota)).iterator());
    return new SampledSide(
        items, samples.treeReduce((a, b) -> a.merge(b, capacity), parts > FEW_PARTITIONS ? 2 : 1));
  }

  /** Brings the items to the driver, unless the sample holds them all. */
  BroadcastSide collect() {
    return new BroadcastSide(
        sample.isWhole() ? List.of(sample.chunk().bytes()) : chunks(1 << 20).collect());
  }

  /** Returns the items in chunks of about this weight. */
  JavaRDD<byte[]> chunks(long weight) {
    return items.mapPartitions(part ->
        LazyIterators.map(
            LazyIterators.batches(part, ItemCopy::weight, weight),
            batch -> ItemChunk.of(batch).bytes()));
  }
}
