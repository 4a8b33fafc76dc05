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

  private final CsvWriter out;
  private final boolean guardFormulas;
  private final String[] cells;
  private int filled;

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
    return cell(guardFormulas && isFormula(value) ? "'" + value : value);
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

  private static boolean isFormula(String value) {
    return !value.isEmpty()
        && FORMULA_STARTS.indexOf(value.charAt(0)) >= 0
        && Double.isNaN(NumberText.parse(value, false));
  }
}
