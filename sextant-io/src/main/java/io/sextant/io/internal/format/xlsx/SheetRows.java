package io.sextant.io.internal.format.xlsx;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Limits;
import io.sextant.io.internal.tabular.Row;
import io.sextant.io.internal.tabular.TableLayout;
import io.sextant.io.internal.tabular.TableRecords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.jspecify.annotations.Nullable;

/** A sheet's filled rows and columns as text, so that titles and headers are found as in CSV. */
final class SheetRows implements Row.Cursor {
  private final String file;
  private final Iterator<org.dhatim.fastexcel.reader.Row> rows;
  private final SheetCells cells;
  private final SheetSurvey survey;

  /** The numbers of the rows that the layout was judged by. */
  private final List<Integer> sampled = new ArrayList<>();

  private @Nullable TableLayout layout;
  private boolean takesAllColumns;
  private boolean anyLength;
  private int number;

  SheetRows(String file, ReadableWorkbook workbook, int position, SheetSurvey survey)
      throws IOException {
    this.file = file;
    this.survey = survey;
    rows = workbook.getSheet(position).orElseThrow().openStream().iterator();
    cells = new SheetCells(workbook.isDate1904());
  }

  Records<?> open(ReadOptions options) throws IOException {
    TableRecords<?> records = (TableRecords<?>) TableRecords.open(file, this, options);
    layout = records.layout;
    takesAllColumns = options.takesAllColumns();
    anyLength = options.anyLength;
    BitSet used = layout.used();
    for (int column = used.nextSetBit(0); column >= 0; column = used.nextSetBit(column + 1)) {
      Integer row = survey.uncalculated.get(survey.start + column);
      if (row != null) {
        throw new InputException(
            file,
            ("the formula in " + new CellAddress(row - 1, survey.start + column))
                + " has no saved value; open the workbook in a spreadsheet program and save it");
      }
    }
    return records;
  }

  /** Returns the row of the first record, or one past the sheet's end. */
  int firstRecord() {
    return layout != null && layout.start() < sampled.size()
        ? sampled.get(layout.start())
        : Limits.SHEET_ROWS + 1;
  }

  @Override
  public @Nullable Row next() throws IOException {
    try {
      while (rows.hasNext()) {
        org.dhatim.fastexcel.reader.Row stored = rows.next();
        number = Math.max(number + 1, stored.getRowNum()); // A row need not give its number.
        Row row = textOf(stored);
        if (row.filledWidth() > 0) {
          return fitted(row);
        }
      }
      return null;
    } catch (RuntimeException e) {
      throw Xlsx.explain(file, e);
    }
  }

  private Row textOf(org.dhatim.fastexcel.reader.Row stored) {
    int count = Math.min(stored.getCellCount(), survey.end) - survey.start;
    int least = layout == null ? survey.end - survey.start : layout.columns().width();
    String[] texts = new String[Math.max(0, Math.max(count, least))];
    for (int i = 0; i < texts.length; i++) {
      texts[i] = i < count ? cells.text(stored.getCell(survey.start + i)) : "";
    }
    return new Row(number, Arrays.asList(texts));
  }

  /** A remark beside the table does no harm, unless it might be one of the compared cells. */
  private Row fitted(Row row) throws InputException {
    if (layout == null) {
      sampled.add(number);
      return row;
    }
    int width = layout.columns().width();
    if (row.filledWidth() <= width || (takesAllColumns && anyLength)) {
      return row;
    } else if (takesAllColumns) {
      throw new InputException(
          file,
          new CellAddress(number - 1, survey.start + row.filledWidth() - 1)
              + " lies beside the table; clear it, or choose the columns with `column`");
    }
    return new Row(number, row.cells().subList(0, width));
  }
}
