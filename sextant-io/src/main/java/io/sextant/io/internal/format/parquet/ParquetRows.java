package io.sextant.io.internal.format.parquet;

import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ColumnReaders;
import io.sextant.io.ColumnType;
import io.sextant.io.InputException;
import io.sextant.io.internal.record.IntegerType;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Utf8Texts;
import io.sextant.io.internal.tabular.BatchCursor;
import io.sextant.io.internal.tabular.Row;
import io.sextant.io.internal.tabular.TypedCells;
import io.sextant.io.internal.tabular.TypedTable;
import io.sextant.io.internal.tabular.TypedTable.CellKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file. Only the columns in use are decoded, a batch at a time. */
final class ParquetRows extends TypedCells implements BatchCursor {
  private final String file;
  private final long rows;
  private final @Nullable ParquetColumn[] columns;
  private final ParquetColumn[] used;
  private final List<ImpliedColumn> implied;
  private final int width;
  private final Row row = new Row(0, this);
  private final ColumnReaders scan;

  /** The rows before the next. */
  private long given;

  private int batchRows;
  private int inBatch;

  private ParquetRows(Input input, ParquetFile parquet, BitSet chosen, int width)
      throws IOException {
    this.width = width;
    file = input.name();
    rows = parquet.rows();
    columns = new ParquetColumn[parquet.schema().getColumnCount()];
    implied = parquet.implied;
    BitSet stored = chosen.get(0, columns.length);
    if (stored.isEmpty()) {
      stored.set(0); // Some column must count the rows.
    }
    scan = input.closing(parquet.scan(stored));
    for (int i = 0; i < scan.getColumnCount(); i++) {
      ColumnReader reader = scan.getColumnReader(i);
      columns[reader.getColumnSchema().columnIndex()] = new ParquetColumn(reader);
    }
    used = stored.stream().mapToObj(this::column).toArray(ParquetColumn[]::new);
  }

  static Records<?> open(Input input, ReadOptions options) throws IOException {
    ParquetFile parquet = ParquetFile.open(input);
    if (options.toBeCopied) {
      ParquetCopier.check(input, parquet);
      input.noteCopier(ParquetCopier::copy);
    }
    List<CellKind> kinds = new ArrayList<>();
    parquet.schema().getColumns().forEach(column -> kinds.add(ParquetValues.kind(column)));
    parquet.implied.forEach(
        column -> kinds.add(column.integers() ? CellKind.NUMBER : CellKind.TEXT));
    // Release 0.1.0 knew neither the index nor the column that a range makes.
    boolean legacy = options.rules.isLegacy();
    int width = kinds.size() - (legacy && parquet.index.range() != null ? 1 : 0);
    TypedTable table =
        new TypedTable(
            parquet.names.subList(0, width),
            kinds.subList(0, width),
            legacy ? List.of() : parquet.index.columns());
    return table.open(
        input.name(),
        options,
        chosen ->
            ParquetFile.guarded(
                input.name(), () -> new ParquetRows(input, parquet, chosen, width)));
  }

  @Override
  public @Nullable Row next() throws IOException {
    try {
      boolean found = fill();
      if (found != (given < rows)) {
        throw new IllegalStateException("its footer claims " + rows + " rows");
      } else if (!found) {
        return null;
      }
      for (ParquetColumn column : used) {
        column.moveTo(inBatch);
      }
    } catch (RuntimeException e) {
      throw damaged(e);
    }
    inBatch++;
    given++;
    return row;
  }

  /** Moves to the next batch if this one is used up, and says whether there is a row. */
  private boolean fill() throws IOException {
    while (inBatch == batchRows) {
      if (!scan.nextBatch()) {
        return false;
      }
      batchRows = scan.getRecordCount();
      inBatch = 0;
      for (ParquetColumn column : used) {
        column.takeBatch();
      }
    }
    return true;
  }

  private InputException damaged(RuntimeException fault) {
    return InputErrors.damaged(InputErrors.place(file, given), "Parquet", fault);
  }

  @Override
  public int batchAhead() throws IOException {
    try {
      return fill() && inBatch == 0 && batchRows <= rows - given ? batchRows : 0;
    } catch (RuntimeException e) {
      throw damaged(e);
    }
  }

  @Override
  public @Nullable Utf8Texts texts(int column) {
    return column < columns.length ? column(column).texts() : null;
  }

  @Override
  public @Nullable IntFunction<String> cells(int column) {
    if (column < columns.length) {
      return column(column).cells();
    }
    LongFunction<@Nullable Object> cells = implied.get(column - columns.length).cells();
    long first = given;
    return i -> spell(cells.apply(first + i));
  }

  @Override
  public @Nullable IntToDoubleFunction numbers(int column) {
    return column < columns.length ? column(column).numbers() : null;
  }

  @Override
  public void skipBatch() {
    given += batchRows;
    inBatch = batchRows;
  }

  private ParquetColumn column(int column) {
    return Objects.requireNonNull(columns[column]);
  }

  @Override
  public int size() {
    return width;
  }

  @Override
  public @Nullable Object value(int column) {
    return column < columns.length
        ? column(column).value()
        : implied.get(column - columns.length).cells().apply(given - 1);
  }

  @Override
  public ColumnType type(int column) {
    if (column < columns.length) {
      return column(column).type;
    }
    return implied.get(column - columns.length).integers() ? ColumnType.INTEGER : ColumnType.TEXT;
  }

  @Override
  public IntegerType integerType(int column) {
    return column < columns.length ? column(column).integerType : IntegerType.UNKNOWN;
  }

  @Override
  public double number(int column) {
    return column < columns.length ? column(column).number() : super.number(column);
  }

  @Override
  public boolean isEmpty(int column) {
    return Double.isNaN(number(column)) && super.isEmpty(column);
  }
}
