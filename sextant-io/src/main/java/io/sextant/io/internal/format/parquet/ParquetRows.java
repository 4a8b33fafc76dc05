package io.sextant.io.internal.format.parquet;

import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.schema.ColumnSchema;
import dev.hardwood.schema.SchemaNode;
import io.sextant.io.InputException;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.tabular.BatchCursor;
import io.sextant.io.internal.tabular.Row;
import io.sextant.io.internal.tabular.TypedCells;
import io.sextant.io.internal.tabular.TypedTable;
import io.sextant.io.internal.tabular.Utf8Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file. Only the columns in use are decoded, a batch at a time. */
public final class ParquetRows extends TypedCells implements BatchCursor {
  private final String file;
  private final long rows;
  private final @Nullable ParquetColumn[] columns;
  private final ParquetColumn[] used;
  private final Row row = new Row(0, this);
  private final ColumnReaders scan;

  /** The rows before the next. */
  private long given;

  private int batchRows;
  private int inBatch;

  private ParquetRows(Input input, ParquetFile parquet, BitSet chosen) throws IOException {
    file = input.name();
    rows = parquet.rows();
    columns = new ParquetColumn[parquet.schema().getColumnCount()];
    scan = input.closing(parquet.scan(chosen));
    for (int i = 0; i < scan.getColumnCount(); i++) {
      ColumnReader reader = scan.getColumnReader(i);
      columns[reader.getColumnSchema().columnIndex()] = new ParquetColumn(reader);
    }
    used = chosen.stream().mapToObj(this::column).toArray(ParquetColumn[]::new);
  }

  public static Records<?> open(Input input, ReadOptions options) throws IOException {
    ParquetFile parquet = ParquetFile.open(input);
    if (input.isToBeCopied()) {
      ParquetCopier.check(input.name(), parquet);
      input.noteCopier(ParquetCopier::copy);
    }
    List<String> names = new ArrayList<>();
    for (SchemaNode field : parquet.schema().getRootNode().children()) {
      addNames(field, field.name(), names);
    }
    List<ColumnSchema> leaves = parquet.schema().getColumns();
    TypedTable table = new TypedTable(names, leaves.stream().map(ParquetValues::kind).toList());
    return table.open(
        input.name(),
        options,
        chosen -> ParquetFile.guarded(input.name(), () -> new ParquetRows(input, parquet, chosen)));
  }

  /** Names a struct's fields as in {@code address.city}, and skips the levels that a list adds. */
  private static void addNames(SchemaNode node, String name, List<String> names) {
    if (!(node instanceof SchemaNode.GroupNode group)) {
      names.add(name);
    } else if (group.isList() && group.getListElement() != null) {
      addNames(group.getListElement(), name, names);
    } else {
      for (SchemaNode child : group.children()) {
        addNames(child, group.isMap() ? name : name + "." + child.name(), names);
      }
    }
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
    return column(column).texts();
  }

  @Override
  public @Nullable IntFunction<String> cells(int column) {
    return column(column).cells();
  }

  @Override
  public @Nullable IntToDoubleFunction numbers(int column) {
    return column(column).numbers();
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
    return columns.length;
  }

  @Override
  public @Nullable Object value(int column) {
    return column(column).value();
  }

  @Override
  public double number(int column) {
    return column(column).number();
  }

  @Override
  public boolean isEmpty(int column) {
    return Double.isNaN(number(column)) && super.isEmpty(column);
  }
}
