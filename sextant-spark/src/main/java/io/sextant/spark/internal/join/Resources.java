package io.sextant.spark.internal.join;

import io.sextant.run.Execution;
import io.sextant.spark.internal.item.Spool;
import java.io.File;
import java.io.Serializable;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.TaskCompletionListener;

/**
 * What a join may use: its {@link Tuning}, held to what the cluster's heaps allow.
 *
 * @param cores those of all executors
 * @param slots the tasks that one executor runs at once
 * @param sampleBytes the weight of one side's sample
 */
record Resources(int cores, int slots, long sampleBytes, long broadcastBytes, long blockBytes)
    implements Serializable {
  /** Decoded objects, an index, queries and Spark's buffers take many times a block's weight. */
  private static final int HEAP_SHARE = 16;

  private static final long LARGEST_SAMPLE = 32 << 20;
  private static final int MOST_PARTITIONS = 1 << 16;

  /** With fewer rows, starting a task costs more than it saves. */
  private static final int FEWEST_ROWS = 256;

  static Resources of(JavaSparkContext context, Tuning tuning) {
    SparkConf conf = context.getConf();
    int cores = context.defaultParallelism();
    long driver = Runtime.getRuntime().maxMemory();
    long heap = context.isLocal() ? driver : conf.getSizeAsMb("spark.executor.memory", "1g") << 20;
    int slots = context.isLocal() ? cores : conf.getInt("spark.executor.cores", 1);
    return new Resources(
        cores,
        slots,
        Math.min(LARGEST_SAMPLE, Math.min(driver, heap / slots) / HEAP_SHARE),
        Math.min(tuning.broadcastBytes(), Math.min(driver, heap) / HEAP_SHARE),
        Math.clamp(heap / slots / HEAP_SHARE, 1, Math.max(1, tuning.blockBytes())));
  }

  /** Returns enough tasks to keep the cores busy, and to leave room in a block for copies. */
  int partitions(Tuning tuning, long rows, long weight) {
    long needed = Math.max(Math.min(2L * cores, rows / FEWEST_ROWS), 2 * weight / blockBytes);
    return Math.clamp(tuning.partitions() > 0 ? tuning.partitions() : needed, 1, MOST_PARTITIONS);
  }

  /** Returns an execution that ends when the running task is killed. */
  static Execution inTask(int threads) {
    TaskContext task = TaskContext.get();
    int most = Math.min(threads, Runtime.getRuntime().availableProcessors());
    return Execution.defaults().withThreads(most).cancelWhen(task::isInterrupted);
  }

  /** Returns a spool that lasts as long as the running task, and spills to Spark's local disks. */
  Spool newSpool() {
    Spool spool = new Spool(blockBytes, Resources::scratchFile);
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) _ -> spool.close());
    return spool;
  }

  private static File scratchFile() {
    return SparkEnv.get().blockManager().diskBlockManager().createTempLocalBlock()._2();
  }
}
