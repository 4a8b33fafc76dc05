package io.sextant.spark.internal.group;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Gathers the numbers that one task sends, into one array for each task that gets any. */
final class MessageBuffer {
  /** What one task sends to another. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Letter(int sender, long[] numbers) implements Serializable {}

  private final int sender;
  private final Map<Integer, LongStream.Builder> drafts = new HashMap<>();

  MessageBuffer(int sender) {
    this.sender = sender;
  }

  /** Returns the numbers for a task, to add to. */
  LongStream.Builder to(int task) {
    return drafts.computeIfAbsent(task, _ -> LongStream.builder());
  }

  /** Returns each letter with the task that it is for. */
  Iterator<Tuple2<Integer, Letter>> letters() {
    return drafts.entrySet().stream()
        .map(to -> new Tuple2<>(to.getKey(), new Letter(sender, to.getValue().build().toArray())))
        .iterator();
  }

  /** Shuffles each value to the partition that its key names. */
  static <V> JavaRDD<V> deliver(JavaRDD<Tuple2<Integer, V>> addressed, int tasks) {
    return JavaPairRDD.fromJavaRDD(addressed).partitionBy(new HashPartitioner(tasks)).values();
  }
}
