package io.sextant.spark.internal.table;

import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** The values of {@code --query}, which the driver holds. */
record TypedQueries(Dataset<?> queries, JavaSparkContext spark) implements DistributedTable {
  @Override
  public String name() {
    return queries.name();
  }

  @Override
  public Dataset<?> sample(SplitReader reader) {
    return queries;
  }

  @Override
  public JavaRDD<PackedBatch> read(SplitParser<?> parser) throws InputException {
    PackedBatch all = parser.pack(SplitSummary.starting(0, 0), queries, null, List.of());
    return spark.parallelize(List.of(all), 1);
  }
}
