package io.sextant.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.io.ColumnBatch;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.OutputFormat;
import io.sextant.io.Source;
import io.sextant.io.TableWriter;
import io.sextant.run.Execution;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows that are formatted on several threads make the table that one thread makes. */
class BatchWriterTest {
  /** The middle batch is larger than a part, and all together are larger than a row group. */
  private static final List<ColumnBatch> BATCHES =
      IntStream.range(0, 41).mapToObj(BatchWriterTest::batch).toList();

  private static ColumnBatch batch(int number) {
    String padding = "é".repeat(number == 20 ? 10_000 : 3);
    return new ColumnBatch(number == 7 ? 0 : 900)
        .integer("id", row -> (long) Math.pow(10, number % 11) - 450 + row)
        .text("text", row -> (row % 9 == 0 ? "=A" : "#\"a,\n") + padding)
        .integer("rank", row -> row - number)
        .number("distance", row -> row % 5 == 0 ? Double.NaN : row / 4.0);
  }

  @ParameterizedTest
  @EnumSource(names = {"TSV", "CSV", "JSONL"})
  void textIsTheSameBytes(OutputFormat format) throws IOException {
    ByteArrayOutputStream direct = new ByteArrayOutputStream();
    TableWriter table = format.open(direct, BATCHES.getFirst().header(), false);
    ColumnBatch.concat(BATCHES).writeTo(table);
    table.close();
    ByteArrayOutputStream shared = new ByteArrayOutputStream();
    assertThat(write(format, shared)).isEqualTo(table.guardedCells());
    assertThat(Arrays.mismatch(shared.toByteArray(), direct.toByteArray())).isEqualTo(-1);
  }

  @Test
  void parquetReadsBack(@TempDir Path folder) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    write(OutputFormat.PARQUET, bytes);
    Path file = Files.write(folder.resolve("rows.parquet"), bytes.toByteArray());
    Dataset<?> read =
        new DataReader().columns("text").keep("id", "rank", "distance").read(Source.of(file));
    ColumnBatch all = ColumnBatch.concat(BATCHES);
    assertThat(read.records()).isEqualTo(all.size());
    for (int row = 0; row < all.size(); row++) {
      List<String> kept = read.kept(row);
      assertThat(read.text(row)).isEqualTo(all.get(1, row));
      assertThat(Long.valueOf(kept.get(0))).isEqualTo(all.get(0, row));
      assertThat(Long.valueOf(kept.get(1))).isEqualTo(all.get(2, row));
      assertThat(kept.get(2).isEmpty() ? null : Double.valueOf(kept.get(2)))
          .isEqualTo(all.get(3, row));
    }
  }

  private static long write(OutputFormat format, ByteArrayOutputStream out) throws IOException {
    TableWriter table = format.open(out, BATCHES.getFirst().header(), false);
    BatchWriter writer = new BatchWriter(table, Execution.defaults().withThreads(3));
    for (ColumnBatch batch : BATCHES) {
      writer.add(batch);
    }
    return writer.finish();
  }
}
