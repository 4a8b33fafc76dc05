package io.sextant.io;

import dev.hardwood.schema.ColumnSchema;
import dev.hardwood.schema.SchemaNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file. Only the columns in use are decoded, a batch at a time. */
final class ParquetRows extends Cells implements Row.Cursor {
  private final String file;
  private final long rows;
  private final @Nullable ParquetColumn[] columns;
  private final ParquetColumn[] used;
  private final Row row = new Row(0, this);
  private long number = -1;

  private ParquetRows(Input input, ParquetFile parquet, BitSet chosen) throws IOException {
    file = input.name();
    rows = parquet.rows();
    columns = new ParquetColumn[parquet.schema().getColumnCount()];
    int batch = parquet.prepare(chosen);
    List<ParquetColumn> opened = new ArrayList<>();
    for (int column : chosen.stream().toArray()) {
      opened.add(new ParquetColumn(input.closing(parquet.scan(column, batch)), column));
      columns[column] = opened.getLast();
    }
    used = opened.toArray(ParquetColumn[]::new);
  }

  static Records<?> open(Input input, ReadOptions options) throws IOException {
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
    boolean expected = ++number < rows;
    try {
      for (ParquetColumn column : used) {
        if (column.advance() != expected) {
          throw new IllegalStateException("its footer claims " + rows + " rows");
        }
      }
    } catch (RuntimeException e) {
      throw InputException.damaged(BinaryRecords.place(file, number), "Parquet", e);
    }
    return expected ? row : null;
  }

  @Override
  public int size() {
    return columns.length;
  }

  @Override
  @Nullable Object value(int column) {
    return Objects.requireNonNull(columns[column]).value();
  }

  @Override
  double number(int column) {
    return Objects.requireNonNull(columns[column]).number();
  }

  @Override
  boolean isEmpty(int column) {
    return Double.isNaN(number(column)) && super.isEmpty(column);
  }
}
