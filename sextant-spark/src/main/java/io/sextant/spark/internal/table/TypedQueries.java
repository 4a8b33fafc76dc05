package io.sextant.spark.internal.table;

import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.PartReader;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** The values of {@code --query}, which the driver holds. */
record TypedQueries(Dataset<?> queries, JavaSparkContext spark) implements Table {
  @Override
  public String name() {
    return queries.name();
  }

  @Override
  public Dataset<?> sample(PartReader reader) {
    return queries;
  }

  @Override
  public JavaRDD<Batch> read(Parser<?> parser) throws InputException {
    Batch all = parser.new Packer().pack(Run.starting(0, 0), queries, null);
    return spark.parallelize(List.of(all), 1);
  }
}
