package io.sextant.spark.bench;

import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** One way to run a self-join. Its frame has the two ids of each pair. */
record Entrant(String tool, String setting, Supplier<Dataset<Row>> join) {
  /** Runs the join, and returns its pairs, {@linkplain Input#pair packed} and sorted. */
  long[] pairs() {
    return join.get().collectAsList().stream()
        .mapToLong(row -> Input.pair(row.getInt(0), row.getInt(1)))
        .sorted()
        .toArray();
  }
}
