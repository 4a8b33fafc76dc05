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

/** Collects the numbers that one task sends, into one array for each task that gets any. */
final class MessageBuffer {
  /** What one task sends to another. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Message(int sender, long[] numbers) implements Serializable {}

  private final int sender;
  private final Map<Integer, LongStream.Builder> pending = new HashMap<>();

  MessageBuffer(int sender) {
    this.sender = sender;
  }

  /** Returns the numbers for a task, to add to. */
  LongStream.Builder to(int task) {
    return pending.computeIfAbsent(task, _ -> LongStream.builder());
  }

  /** Returns each message with the task that it is for. */
  Iterator<Tuple2<Integer, Message>> messages() {
    return pending.entrySet().stream()
        .map(to -> new Tuple2<>(to.getKey(), new Message(sender, to.getValue().build().toArray())))
        .iterator();
  }

  /** Shuffles each value to the partition that its key names. */
  static <V> JavaRDD<V> shuffle(JavaRDD<Tuple2<Integer, V>> addressed, int tasks) {
    return JavaPairRDD.fromJavaRDD(addressed).partitionBy(new HashPartitioner(tasks)).values();
  }
}
