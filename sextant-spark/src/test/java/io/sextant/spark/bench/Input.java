package io.sextant.spark.bench;

import io.sextant.join.Joins;
import io.sextant.metric.Metric;
import io.sextant.spark.LocalSpark;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The objects of a self-join. An object's id is its position. */
record Input<T>(List<T> objects, Metric<T> metric, double radius) {
  /** Returns the input of the first objects. */
  Input<T> first(int rows) {
    return new Input<>(List.copyOf(objects.subList(0, rows)), metric, radius);
  }

  /** Returns one machine's pairs, {@linkplain #pair packed} and sorted. */
  long[] pairs() {
    LongStream.Builder pairs = LongStream.builder();
    Joins.within(objects, metric, radius).forEachIds((a, b, _) -> pairs.add(pair(a, b)));
    return pairs.build().sorted().toArray();
  }

  static long pair(long id, long other) {
    return Math.min(id, other) << Integer.SIZE | Math.max(id, other);
  }

  /**
   * Returns a cached frame of {@code id} and {@code value}, in a partition for each core. The rows
   * are in random order, so that a test of {@code id < id} loads the cores equally.
   */
  Dataset<Row> frame(DataType type, Function<T, Object> cell) {
    List<Row> rows = new ArrayList<>();
    IntStream.range(0, objects.size())
        .forEach(id -> rows.add(RowFactory.create(id, cell.apply(objects.get(id)))));
    Collections.shuffle(rows, new Random(1));
    StructType schema =
        new StructType().add("id", DataTypes.IntegerType, false).add("value", type, false);
    // A plain cache would keep the lineage, and with it send all the rows inside every task.
    return LocalSpark.session()
        .createDataFrame(LocalSpark.context().parallelize(rows), schema)
        .localCheckpoint();
  }
}
