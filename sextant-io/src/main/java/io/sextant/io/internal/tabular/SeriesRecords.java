package io.sextant.io.internal.tabular;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.ColumnRole;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Limits;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's rows as series of numbers, which may differ in length. */
final class SeriesRecords extends TableRecords<double[]> {
  /** Whether no column with another use follows the numbers, so that a row may just stop. */
  private final boolean mayStop;

  /** Whether the numbers run on to the end of each row, however long the first rows were. */
  private final boolean openEnded;

  SeriesRecords(
      String file, TableLayout layout, List<Row> sample, Row.Cursor rest, List<String> chosen) {
    super(file, layout, sample, rest);
    int first = compared[0];
    mayStop =
        layout.id() <= first
            && Stream.concat(
                    layout.kept().stream(),
                    layout.roles().entrySet().stream()
                        .filter(role -> role.getKey() != ColumnRole.COMPLETE)
                        .flatMap(role -> role.getValue().stream()))
                .allMatch(column -> column <= first);
    openEnded =
        compared[compared.length - 1] == layout.columns().width() - 1
            && (chosen.isEmpty() || chosen.getLast().strip().endsWith("-"));
  }

  static Records<?> open(String file, List<Row> sample, Row.Cursor rest, ReadOptions options)
      throws InputException {
    // The layout is judged as if the rows had been padded with empty cells.
    int width = sample.stream().mapToInt(Row::width).max().orElse(0);
    List<Row> padded = new ArrayList<>();
    for (Row row : sample) {
      List<String> cells = new ArrayList<>(row.cells());
      cells.addAll(Collections.nCopies(width - row.width(), ""));
      padded.add(new Row(row.line(), row.lastLine(), cells, row.quoted()));
    }
    TableLayout layout = TableLayout.of(file, padded, options);
    Row.Cursor records = RepeatedHeaders.leaveOut(file, layout, sample, rest, options.notes);
    return new SeriesRecords(file, layout, sample, records, options.columns);
  }

  /** Says whether a cell is what programs fill a short series up with. */
  private static boolean isPadding(String cell) {
    return cell.isBlank() || cell.strip().equalsIgnoreCase("nan") || cell.strip().equals("NA");
  }

  @Override
  void checkWidth() throws InputException {
    if (!mayStop) {
      super.checkWidth();
    } else if (row.width() > Limits.CELLS) {
      throw error("the row passes " + Limits.ofCells());
    }
  }

  @Override
  public DataType<double[]> type() {
    return VectorType.DOUBLES;
  }

  @Override
  public double @Nullable [] object() throws InputException {
    int more = openEnded ? Math.max(0, row.width() - layout.columns().width()) : 0;
    int[] columns = Arrays.copyOf(compared, compared.length + more);
    for (int i = compared.length; i < columns.length; i++) {
      columns[i] = columns[i - 1] + 1;
    }
    int length = columns.length;
    while (length > 0
        && (isPadding(row.cell(columns[length - 1])) || cells.isEmpty(row, columns[length - 1]))) {
      length--;
    }
    // A list in one cell has its padding inside.
    return ListRecords.withoutPadding(vector(Arrays.copyOf(columns, length)));
  }
}
