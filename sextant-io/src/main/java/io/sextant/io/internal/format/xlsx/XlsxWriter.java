package io.sextant.io.internal.format.xlsx;

import io.sextant.io.TableWriter;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** A workbook of one sheet, written as its rows come. What a sheet cannot hold is refused. */
public final class XlsxWriter implements TableWriter {
  private static final int CELLS_HELD = 1 << 13;
  private static final String REMEDY = "; write csv, jsonl or parquet";

  /** What XML cannot hold, and an underscore that would pass for the start of an escape. */
  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile(
          "[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}\\p{Cs}]|_(?=x\\p{XDigit}{4})");

  private final OutputStream out;
  private final Workbook workbook;
  private final Worksheet sheet;
  private final List<String> columns;
  private int row;
  private int column;
  private int held;
  private boolean refused;

  public XlsxWriter(OutputStream stream, List<String> columns) throws IOException {
    if (columns.size() > Limits.SHEET_COLUMNS) {
      throw new IOException(
          "a sheet holds " + Limits.SHEET_COLUMNS + " columns, not " + columns.size() + REMEDY);
    }
    this.columns = columns;
    out = new BufferedOutputStream(CloseShieldOutputStream.wrap(stream), 1 << 16);
    workbook = new Workbook(out, "Sextant", null);
    workbook.setCompressionLevel(Deflater.BEST_SPEED);
    sheet = workbook.newWorksheet("Results");
    sheet.freezePane(0, 1);
    texts(columns).endRow();
  }

  @Override
  public TableWriter text(String value) throws IOException {
    int at = nextCell();
    if (value.length() > Limits.SHEET_CELL_LENGTH) {
      throw refusal(
          ("a cell holds " + Limits.SHEET_CELL_LENGTH + " characters, but row " + (row + 1))
              + (" has " + value.length() + " in " + InputErrors.quote(columns.get(at))));
    } else if (!isSimple(value)) {
      // Only for shared text, which it holds in memory, does the library ask that blanks be kept.
      sheet.value(row, at, escape(value));
    } else if (!value.isEmpty()) {
      sheet.inlineString(row, at, value);
    }
    return this;
  }

  private static boolean isSimple(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) >= Character.MIN_SURROGATE) {
        return false;
      }
    }
    return !text.startsWith(" ") && !text.endsWith(" ") && !text.contains("_x");
  }

  private static String escape(String text) {
    HexFormat hex = HexFormat.of().withUpperCase();
    return NEEDS_ESCAPE
        .matcher(text)
        .replaceAll(found -> "_x" + hex.toHexDigits(found.group().charAt(0)) + "_");
  }

  @Override
  public TableWriter integer(long value) throws IOException {
    sheet.value(row, nextCell(), value);
    return this;
  }

  @Override
  public TableWriter number(double value) throws IOException {
    if (!Double.isFinite(value)) {
      return text(Double.isNaN(value) ? "" : Double.toString(value));
    } else if (value == (int) value) {
      return integer((int) value);
    }
    sheet.value(row, nextCell(), value);
    return this;
  }

  private int nextCell() throws IOException {
    if (row == Limits.SHEET_ROWS) {
      throw refusal("a sheet holds " + Limits.SHEET_ROWS + " rows, and there are more");
    }
    return column++;
  }

  private IOException refusal(String problem) {
    refused = true;
    return new IOException(problem + REMEDY);
  }

  @Override
  public void endRow() throws IOException {
    if (column != columns.size()) {
      throw new IllegalStateException("the row has " + column + " of " + columns.size() + " cells");
    }
    row++;
    held += column;
    column = 0;
    if (held >= CELLS_HELD) {
      sheet.flush();
      held = 0;
    }
  }

  /** After a refusal the workbook stays unfinished, so that no program opens a part of it. */
  @Override
  public void close() throws IOException {
    if (!refused) {
      workbook.finish();
      out.flush();
    }
  }
}
