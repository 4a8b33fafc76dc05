package io.sextant.io.internal.format.text;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.sextant.io.TableWriter;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.io.internal.stream.TextTableWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** CSV and TSV in UTF-8, with quotes only where a cell needs them. */
public final class DelimitedWriter extends TextTableWriter {
  private static final String FORMULA_STARTS = "=+-@\t\r";
  private static final String PHONE_MARKS = "0123456789+-()./ \u00A0";

  private final CsvWriter out;
  private final char delimiter;
  private final boolean guardFormulas;
  private final String[] cells;
  private int filled;

  public DelimitedWriter(
      OutputStream stream, List<String> columns, char delimiter, boolean guardFormulas)
      throws IOException {
    this(stream, columns.size(), delimiter, guardFormulas);
    texts(columns).endRow();
  }

  private DelimitedWriter(OutputStream stream, int width, char delimiter, boolean guardFormulas) {
    super(stream);
    this.out =
        CsvWriter.builder().fieldSeparator(delimiter).lineDelimiter(LineDelimiter.LF).build(bytes);
    this.delimiter = delimiter;
    this.guardFormulas = guardFormulas;
    this.cells = new String[width];
  }

  @Override
  protected TextTableWriter continuing(OutputStream stream) {
    return new DelimitedWriter(stream, cells.length, delimiter, guardFormulas);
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
  protected void drain() throws IOException {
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
