package io.sextant.io.internal.format.text;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.sextant.io.TableWriter;
import io.sextant.io.internal.stream.NumberText;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** CSV and TSV in UTF-8, with quotes only where a cell needs them. */
public final class DelimitedWriter implements TableWriter {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final String FORMULA_STARTS = "=+-@\t\r";
  private static final String PHONE_MARKS = "0123456789+-()./ \u00A0";

  private final CsvWriter out;
  private final boolean guardFormulas;
  private final String[] cells;
  private int filled;
  private long guarded;

  public DelimitedWriter(
      OutputStream stream, List<String> columns, char delimiter, boolean guardFormulas)
      throws IOException {
    this.out =
        CsvWriter.builder()
            .fieldSeparator(delimiter)
            .lineDelimiter(LineDelimiter.LF)
            .build(new BufferedOutputStream(stream, BUFFER_BYTES));
    this.guardFormulas = guardFormulas;
    this.cells = new String[columns.size()];
    texts(columns).endRow();
  }

  @Override
  public TableWriter text(String value) {
    if (guardFormulas && isFormula(value)) {
      guarded++;
      return cell("'" + value);
    }
    return cell(value);
  }

  @Override
  public long guardedCells() {
    return guarded;
  }

  @Override
  public TableWriter integer(long value) {
    return cell(Long.toString(value));
  }

  @Override
  public TableWriter number(double value) {
    return cell(NumberText.format(value));
  }

  @Override
  public void endRow() throws IOException {
    if (filled != cells.length) {
      throw new IllegalStateException("the row has " + filled + " of " + cells.length + " cells");
    }
    filled = 0;
    try {
      out.writeRecord(cells);
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  @Override
  public void close() throws IOException {
    out.flush();
  }

  private TableWriter cell(String value) {
    cells[filled++] = value;
    return this;
  }

  /** Digits and phone punctuation alone can call no function and name no cell. */
  private static boolean isFormula(String value) {
    return !value.isEmpty()
        && FORMULA_STARTS.indexOf(value.charAt(0)) >= 0
        && !value.chars().allMatch(c -> PHONE_MARKS.indexOf(c) >= 0)
        && Double.isNaN(NumberText.parse(value, false));
  }
}
