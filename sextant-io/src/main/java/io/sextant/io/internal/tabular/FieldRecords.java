package io.sextant.io.internal.tabular;

import io.sextant.io.Field;
import io.sextant.io.InputException;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.Hex;
import io.sextant.metric.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's rows as records of several fields, each of them text, a vector or bits. */
final class FieldRecords extends TableRecords<List<Object>> {
  private final List<Field> fields;
  private final int[][] columns;

  /** Each field of bits has a width of its own. */
  private final List<Hex> hexes;

  FieldRecords(
      String file, TableLayout layout, List<Row> sample, Row.Cursor rest, List<Field> fields) {
    super(file, layout, sample, rest);
    this.fields = fields;
    columns = layout.fields().stream().map(TableRecords::toArray).toArray(int[][]::new);
    hexes = fields.stream().map(field -> new Hex(file, Content.of(field), 0)).toList();
  }

  @Override
  public DataType<List<Object>> type() {
    return DataType.FIELDS;
  }

  @Override
  public @Nullable List<Object> object() throws InputException {
    // An empty field is unknown. As the empty text it would make two unknown names equal.
    for (int[] field : columns) {
      if (isEmpty(field)) {
        return null;
      }
    }
    Object[] parts = new Object[columns.length];
    for (int i = 0; i < parts.length; i++) {
      Field field = fields.get(i);
      parts[i] =
          field.type() == DataType.BITS
              ? BitRecords.bits(this, hexes.get(i), columns[i])
              : field.numeric() ? vector(columns[i]) : text(columns[i]);
    }
    return List.of(parts);
  }
}
