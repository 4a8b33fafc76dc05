package io.sextant.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** Runs the Java of docs/spark.md. SubmitIT runs its commands and its Python. */
class SparkGuideTest {
  private final Dataset<Row> firms =
      LocalSpark.session().read().option("header", true).csv("../samples/firms.csv");

  @Test
  void everyExampleStandsInThisFile() throws IOException {
    String source = Files.readString(Path.of("src/test/java/io/sextant/spark/SparkGuideTest.java"));
    assertThat(Guide.examples("java"))
        .hasSize(3)
        .allSatisfy(example -> assertThat(source).containsIgnoringWhitespaces(example.code()));
  }

  @Test
  void joinsAndGroups() {
    SparkJoin close = new SparkJoin().column("name").same("city").ignoreCase().within(2);
    Dataset<Row> pairs = close.selfJoin(firms);
    Dataset<Row> unique = close.components(firms).where("is_representative");

    Pairs.assertAre(pairs, List.of("007 008 1.0", "034 035 2.0"));
    assertThat(unique.count()).isEqualTo(4);
  }

  @Test
  void ownMetric() {
    Metric<String> lengths =
        SparkMetric.<String>of((a, b) -> Math.abs(a.length() - b.length()))
            .declaring(Fact.THREAD_SAFE);
    long alike =
        new SparkJoin()
            .column("name")
            .metric(lengths, DataType.TEXT)
            .within(0)
            .countSelfJoin(firms);

    assertThat(alike).isEqualTo(3);
  }

  @Test
  void ownObjects() {
    Metric<Double> ratio = SparkMetric.of((a, b) -> Math.abs(Math.log(a) - Math.log(b)));
    Dataset<Row> peers =
        new SparkJoin()
            .column("staff")
            .metricOfRows(ratio, row -> Double.valueOf(row.getString(0)))
            .nearest(1)
            .selfJoin(firms);

    assertThat(peers.where("left_id = '021'").first().<String>getAs("right_id")).isEqualTo("052");
  }
}
