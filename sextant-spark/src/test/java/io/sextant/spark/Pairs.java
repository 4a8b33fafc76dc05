package io.sextant.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The pairs of a self-join, each as its two ids and its distance. */
final class Pairs {
  private Pairs() {}

  static Stream<Integer> range(int count) {
    return IntStream.range(0, count).boxed();
  }

  /** Returns the words and their ids, in three partitions. */
  static Dataset<Row> frameOf(SparkSession session, List<String> words) {
    List<Row> rows = range(words.size()).map(id -> RowFactory.create(id, words.get(id))).toList();
    return session.createDataFrame(
        JavaSparkContext.fromSparkContext(session.sparkContext()).parallelize(rows, 3),
        StructType.fromDDL("id int, word string"));
  }

  /** Returns what a plain loop finds. */
  static <T> List<String> within(List<T> objects, Metric<T> metric, double radius) {
    List<String> pairs = new ArrayList<>();
    for (int left = 0; left < objects.size(); left++) {
      for (int right = left + 1; right < objects.size(); right++) {
        double distance = metric.distance(objects.get(left), objects.get(right));
        if (distance <= radius) {
          pairs.add(left + " " + right + " " + distance);
        }
      }
    }
    return pairs;
  }

  static void assertAre(Dataset<Row> pairs, List<String> expected) {
    List<Row> found = pairs.select("left_id", "right_id", "distance").collectAsList();
    assertThat(found.stream().map(row -> row.mkString(" ")).sorted().toList())
        .isNotEmpty()
        .isEqualTo(expected.stream().sorted().toList());
  }
}
