package io.sextant.io.internal.tabular;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.Hex;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's rows as bit strings. */
final class BitRecords extends TableRecords<Bits> {
  private final Hex hex;

  BitRecords(String file, TableLayout layout, List<Row> sample, Row.Cursor rest, Content content) {
    super(file, layout, sample, rest);
    hex = new Hex(file, content, 0);
  }

  @Override
  public DataType<Bits> type() {
    return hex.type();
  }

  @Override
  public @Nullable Bits object() throws InputException {
    return isEmpty(compared) ? null : bits(this, hex, compared);
  }

  /** Joins the digits of several columns, so that their Hamming distances add up. */
  static Bits bits(TableRecords<?> table, Hex hex, int[] columns) throws InputException {
    try {
      String digits = digits(table.row, hex, columns[0]);
      for (int i = 1; i < columns.length; i++) {
        digits = Hex.digits(digits).concat(Hex.digits(digits(table.row, hex, columns[i])));
      }
      return hex.parseHex(digits, table.line());
    } catch (InputException e) {
      throw table.error(e.problem());
    }
  }

  /** A stored integer is a hash of 64 bits, not the hex digits that its decimal ones resemble. */
  private static String digits(Row row, Hex hex, int column) throws InputException {
    Long hash = TypedCells.asHash(row.value(column));
    if (hash != null) {
      return HexFormat.of().toHexDigits(hash);
    }
    return hex.content() == Content.INTEGERS
        ? hex.ofDecimal(row.cell(column), 0)
        : row.cell(column);
  }
}
