package io.sextant.io.internal.tabular;

import io.sextant.io.Field;
import io.sextant.io.InputException;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.metric.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's rows as records of several fields, each of them text, a vector or bits. */
final class FieldRecords extends TableRecords<List<Object>> {
  private final List<Field> fields;
  private final int[][] columns;

  /** The reader of each field of bits, which has a width of its own. */
  private final @Nullable BitCells[] bits;

  FieldRecords(
      String file, TableLayout layout, List<Row> sample, Row.Cursor rest, ReadOptions options)
      throws InputException {
    super(file, layout, sample, rest);
    fields = options.fields;
    columns = layout.fields().stream().map(TableRecords::toArray).toArray(int[][]::new);
    bits = new BitCells[columns.length];
    for (int i = 0; i < columns.length; i++) {
      ReadOptions own = options.withContent(Content.of(fields.get(i)));
      if (own.content.isHex()) {
        bits[i] = new BitCells(file, layout, layout.fields().get(i), sample, own);
      } else if (BitCells.areSought(own)
          && columns[i].length == 1
          && new BitCells(file, layout, layout.fields().get(i), sample, own).areEvident()) {
        // As text, they would be the two words 0 and 1.
        throw new InputException(
            file,
            (InputErrors.quote(layout.columns().name(columns[i][0])) + " holds bits;")
                + " give its `field` the metric tanimoto or hex:hamming");
      }
    }
  }

  @Override
  public DataType<List<Object>> type() {
    return DataType.FIELDS;
  }

  @Override
  public @Nullable List<Object> object() throws InputException {
    // An empty field is unknown. As the empty text it would make two unknown names equal.
    Object[] parts = new Object[columns.length];
    int empty = 0;
    for (int i = 0; i < parts.length; i++) {
      if (isEmpty(columns[i])) {
        if (!fields.get(i).optional() || ++empty == parts.length) {
          return null;
        }
        parts[i] = "";
      }
    }
    for (int i = 0; i < parts.length; i++) {
      if (parts[i] != null) {
        continue;
      }
      Field field = fields.get(i);
      BitCells reader = bits[i];
      parts[i] =
          reader != null
              ? reader.read(this)
              : field.numeric() ? vector(columns[i]) : text(columns[i]);
    }
    return List.of(parts);
  }
}
