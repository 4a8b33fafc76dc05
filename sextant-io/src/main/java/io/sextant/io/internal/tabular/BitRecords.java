package io.sextant.io.internal.tabular;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.BitPacker;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's rows as bit strings. */
final class BitRecords extends TableRecords<Bits> {
  /** Empty rows show nothing, so a sample goes on past them, up to this many rows. */
  private static final int MOST_SAMPLED = 100_000;

  private final BitCells bits;

  private BitRecords(
      String file, TableLayout layout, List<Row> sample, Row.Cursor rest, BitCells bits) {
    super(file, layout, sample, rest);
    this.bits = bits;
  }

  /** Returns the rows as bits, or null unless the options or the first rows say that they are. */
  static @Nullable BitRecords find(
      String file, TableLayout layout, List<Row> sample, Row.Cursor rest, ReadOptions options)
      throws InputException {
    boolean asked = options.content.isHex();
    // One column of a text file is text, even if it spells a list.
    boolean stored = !sample.isEmpty() && sample.getFirst().isTyped();
    if (!asked && !(BitCells.areSought(options) && (stored || layout.compared().size() > 1))) {
      return null;
    }
    BitCells bits = new BitCells(file, layout, layout.compared(), sample, options);
    boolean chosen = !options.columns.isEmpty() || layout.compared().size() < 2;
    return (asked && chosen) || bits.areEvident()
        ? new BitRecords(file, layout, sample, rest, bits)
        : null;
  }

  /** Takes the first rows of a typed table, whose cursor may reuse them. */
  static List<Row> sample(Row.Cursor rows, TableLayout layout) throws IOException {
    List<Row> sample = new ArrayList<>();
    BitSet used = layout.used();
    int filled = 0;
    for (Row row;
        filled < BitPacker.SAMPLE_ROWS
            && sample.size() < MOST_SAMPLED
            && (row = rows.next()) != null; ) {
      filled += layout.compared().stream().allMatch(row::isBlank) ? 0 : 1;
      sample.add(
          new Row(row.line(), row.lastLine(), ((TypedCells) row.cells()).copy(used), row.quoted()));
    }
    return sample;
  }

  @Override
  public DataType<Bits> type() {
    return bits.type();
  }

  @Override
  public @Nullable Bits object() throws InputException {
    return isEmpty(compared) ? null : bits.read(this);
  }
}
