package io.sextant.io;

import static io.sextant.io.Fixtures.file;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ColumnEncoding;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import io.sextant.io.internal.format.parquet.ParquetWriter;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.metric.VectorType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Whole batches of a column must give what single rows do. Each file has several batches. */
class ParquetBatchTest {
  private static final int ROWS = 70_000;
  private static final int LATE = 66_000;

  @Test
  void textAndLabelsAreThoseOfTheSameTableInCsv() throws IOException {
    for (int limit : List.of(ROWS, LATE)) {
      DataReader reader = new DataReader().columns("name").id("id").keep("city", "size");
      Dataset<?> batches = reader.limit(limit).read(firms(OutputFormat.PARQUET));
      Dataset<?> rows = reader.read(firms(OutputFormat.CSV));
      assertThat(batches.records()).isEqualTo(limit).isGreaterThan(batches.objects().size());
      assertThat(contents(batches).equals(contents(rows))).isTrue();
    }
  }

  private static Source firms(OutputFormat format) throws IOException {
    List<String> odd = List.of("", " ", "\u2003", " a", "\u00a0", "Zürich", "東京", "\uFFFD");
    Random random = new Random(1);
    return write(
        format,
        new Header().text("name", "city").integer("id").number("size"),
        (table, row) -> {
          for (int column = 0; column < 2; column++) {
            int pick = random.nextInt(100);
            var _ = pick == 99 ? table.empty() : table.text(pick < 8 ? odd.get(pick) : "n" + row);
          }
          table.integer(row - 5L);
          var _ = row % 9 == 0 ? table.empty() : table.number(row / 4.0);
        });
  }

  private static List<Object> contents(Dataset<?> data) {
    List<Object> all = new ArrayList<>(data.objects());
    all.addAll(data.ids());
    for (int record = 0; record < data.records(); record++) {
      all.add(data.kept(record));
    }
    for (int position = 0; position < data.size(); position++) {
      all.add(data.recordOf(position));
    }
    return all;
  }

  @Test
  void aRowWithNoNumbersKeepsItsPlaceBetweenWholeBatches() throws IOException {
    int gap = ROWS / 2;
    Source file = numbers(gap, (table, _) -> table.empty().empty());
    Dataset<double[]> data = new DataReader().read(file).as(VectorType.DOUBLES);
    assertThat(data.size()).isEqualTo(ROWS - 1);
    for (int position = 0; position < data.size(); position++) {
      int row = position < gap ? position : position + 1;
      assertThat(data.recordOf(position) == row).isTrue();
      assertThat(Arrays.equals(data.objects().get(position), new double[] {row, row / 4.0}))
          .isTrue();
    }
  }

  @Test
  void aBadNumberAfterWholeBatchesIsRefusedWithItsRow() throws IOException {
    assertRefused(numbers(LATE, (table, _) -> table.integer(1).number(Double.NaN)), "empty");
    assertRefused(numbers(LATE, (table, _) -> table.integer(1).number(1 / 0.0)), "finite");
    assertRefused(numbers(LATE, (table, _) -> table.integer((1L << 53) + 1).number(1)), "digits");
  }

  @Test
  void aLetterThatIsSplitBetweenTwoCellsIsNotUtf8() throws IOException {
    byte[][] cells = new byte[ROWS][];
    Arrays.setAll(cells, row -> ("n" + row % 500).getBytes(UTF_8));
    cells[LATE] = new byte[] {'a', (byte) 0xc3};
    cells[LATE + 1] = new byte[] {(byte) 0xa9};
    FileSchema schema =
        FileSchema.builder("schema")
            .addColumn("n", PhysicalType.BYTE_ARRAY, RepetitionType.REQUIRED, LogicalType.string())
            .build();
    for (WriterConfig.Builder config :
        List.of(WriterConfig.builder(), WriterConfig.builder().encoding(ColumnEncoding.PLAIN))) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      try (ParquetFileWriter writer = ParquetWriter.start(out, schema, config)) {
        writer.columnWriter().writeBatch(batch -> batch.bytes(0, cells));
      }
      assertRefused(file("a.parquet", out.toByteArray()), "not UTF-8");
    }
  }

  private static void assertRefused(Source file, String cause) {
    Fixtures.assertRefused(
        new DataReader(), file, InputErrors.place("a.parquet", LATE) + ":", cause);
  }

  private interface RowWriter {
    void write(TableWriter table, int row) throws IOException;
  }

  private static Source numbers(int oddRow, RowWriter odd) throws IOException {
    return write(
        OutputFormat.PARQUET,
        new Header().integer("x").number("y"),
        (table, row) -> {
          if (row == oddRow) {
            odd.write(table, row);
          } else {
            table.integer(row).number(row / 4.0);
          }
        });
  }

  private static Source write(OutputFormat format, Header header, RowWriter cells)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (TableWriter table = format.open(out, header, true)) {
      for (int row = 0; row < ROWS; row++) {
        cells.write(table, row);
        table.endRow();
      }
    }
    return file(format == OutputFormat.CSV ? "a.csv" : "a.parquet", out.toByteArray());
  }
}
