package io.sextant.spark;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.metric.Metrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each metric of the catalogue gives the command line's pairs, to the last bit. */
class EveryMetricTest {
  @TempDir static Path folder;
  private static Dataset<Row> everyKind;
  private static Dataset<Row> towns;

  @BeforeAll
  static void readInputs() throws IOException {
    Samples.writeEveryKind(folder.resolve("a.csv"), 100, 2);
    List<String> lines = Files.readAllLines(folder.resolve("a.csv"));
    Samples.write(
        folder.resolve("a.csv"),
        lines.getFirst() + ",day",
        100,
        row -> lines.get(row + 1) + "," + LocalDate.EPOCH.plusDays(row * 37L % 211));
    everyKind =
        read(folder.resolve("a.csv"))
            .repartitionByRange(2, col("id"))
            .sortWithinPartitions("id")
            .localCheckpoint();
    towns = read(Guide.ROOT.resolve("samples/towns.csv")).withColumnRenamed("_c0", "id");
  }

  private static Dataset<Row> read(Path csv) {
    return LocalSpark.session().read().option("header", true).csv(csv.toString());
  }

  static Stream<String> metrics() {
    return Metrics.catalogue().stream().map(Metrics.Description::name);
  }

  @ParameterizedTest
  @MethodSource("metrics")
  void givesTheCommandLinesNearestRows(String metric) {
    String columns =
        switch (metric) {
          case "precomputed" -> "2-";
          case "jaccard", "tversky" -> "title";
          case "tree-edit" -> "tree";
          case "days" -> "day";
          case "tanimoto" -> "hash";
          case "haversine" -> "w,x";
          case "hamming", "substitution", "weighted-edit" -> "peptide";
          default -> Metrics.describe(metric).types().size() > 1 ? "w,x,y,z" : "word";
        };
    boolean matrix = metric.equals("precomputed");
    Call one =
        Call.oneMachine(
            folder,
            "join %s --id 1 -k 2 --column %s --metric %s"
                .formatted(matrix ? "../samples/towns.csv" : "@a.csv", columns, metric));
    assertThat(one.status()).as(one.err()).isZero();
    List<String> expected =
        one.out()
            .lines()
            .skip(1)
            .map(line -> line.split("\t", -1))
            .map(cells -> cells[0] + " " + cells[1] + " " + Double.parseDouble(cells[2]))
            .toList();
    SparkJoin join = new SparkJoin().column(columns).metric(metric).nearest(2);
    Pairs.assertAre(join.selfJoin(matrix ? towns : everyKind), expected);
  }

  @Test
  void tfidfAndSparseVectorsGiveTheCommandLinesTables() throws IOException {
    Samples.writeEveryKind(folder.resolve("b.csv"), 40, 3);
    Files.writeString(folder.resolve("a.svm"), "1 1:3 4:4\n1 1:6 4:8\n0\n0\n2 1:-1 9:2\n2 9:1\n");
    String titles = "join @a.csv @b.csv --column title --metric tfidf --min-similarity 0.4";
    assertThat(Call.assertSameTable(folder, titles, "--strategy keys")).hasSizeGreaterThan(9);
    Call.assertSameTable(
        folder, "search @a.csv @b.csv --field title=tfidf --field w=euclidean -k 1", "");
    Call.assertSameTable(folder, "cluster @a.svm --rule components --metric cosine -r 0.2", "");
  }

  @Test
  void anInnerProductIsItsOwnSimilarity() {
    Dataset<Row> rows =
        LocalSpark.session().sql("select * from values (1.0d, 2.0d), (3.0d, 4.0d), (-1.0d, 0.0d)");
    SparkJoin join = new SparkJoin().column("col1,col2").metric("inner-product").similarAtLeast(-1);
    assertThat(join.selfJoin(rows).select("similarity").collectAsList())
        .extracting(row -> row.getDouble(0))
        .containsExactlyInAnyOrder(11.0, -1.0);
    assertThatThrownBy(() -> join.components(rows)).hasMessageContaining("inner-product");
  }
}
