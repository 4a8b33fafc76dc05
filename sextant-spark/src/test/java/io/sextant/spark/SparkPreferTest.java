package io.sextant.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job and the API pick the representatives that one machine picks. */
class SparkPreferTest {
  @Test
  void representativesAreThoseOfOneMachine(@TempDir Path folder) throws IOException {
    Dataset<Row> rows =
        LocalSpark.session()
            .range(0, 60, 1, 3)
            .selectExpr(
                "id",
                "if(id % 13 = 5, null, id % 7 * 100 + id % 3) as x",
                "if(id % 4 = 0 or id % 7 = 2, null, string(id * 7 % 11 + 5)) as score",
                "if(id % 5 = 0, '', concat(if(id % 2 = 0, 'v', 'V'), id % 4 + 8)) as version",
                "if(id in (44, 50), 'soon', string(date_add(date'2024-01-01', int(id)))) as seen");
    rows.write().parquet(folder.resolve("rows").toString());
    String cluster = "cluster @rows --rule components --column x --id id -r 1 --prefer ";
    Call.assertSameTable(folder, cluster + "min:version", "");
    Call.assertSameTable(folder, cluster + "complete", "");
    List<String> expected =
        Call.assertSameTable(folder, cluster + "max:score", "").stream()
            .skip(1)
            .filter(row -> row.get(0).equals(row.get(2)))
            .map(row -> row.get(0) + " " + row.get(1))
            .toList();

    SparkJoin close = new SparkJoin().column("x").within(1).prefer("max:score");
    assertThat(
            close
                .components(rows)
                .where("is_representative")
                .selectExpr("concat(id, ' ', cluster)")
                .as(Encoders.STRING())
                .collectAsList())
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new SparkJoin().column("x").within(1).prefer("max:seen").components(rows))
        .withMessageContainingAll("row 50", "soon", "prefer() cannot order it");
  }
}
