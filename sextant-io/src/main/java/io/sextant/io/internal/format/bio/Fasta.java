package io.sextant.io.internal.format.bio;

import io.sextant.io.internal.format.text.LineRows;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.tabular.Row;
import java.io.IOException;
import java.io.StringReader;
import org.jspecify.annotations.Nullable;

/**
 * FASTA: a line that starts with {@code >} and an id, and then a sequence on any number of lines.
 * Lines that start with {@code ;} or {@code #} are comments. Blanks in a sequence are dropped.
 */
final class Fasta extends SequenceRecords {
  private final Row.Cursor lines;
  private @Nullable Row nextHeader;

  private Fasta(String file, Row.Cursor lines) {
    super(file, "start a header line with '>'");
    this.lines = lines;
  }

  static Fasta open(Input input) throws IOException {
    Fasta fasta = new Fasta(input.name(), new LineRows(input.text(), false));
    Row first = nextLine(fasta.lines);
    if (first != null && !isHeader(first)) {
      throw InputErrors.atLine(
          input.name(),
          first.line(),
          "FASTA must start with a '>' line. Fix the file, or use `input_format=lines`");
    }
    fasta.nextHeader = first;
    return fasta;
  }

  /** Says whether the text starts with a header, and then a line that looks like a sequence. */
  static boolean recognises(Input input) throws IOException {
    Row.Cursor lines = new LineRows(new StringReader(input.head()), false);
    Row row = nextLine(lines);
    if (row == null || !isHeader(row)) {
      return false;
    }
    while (row != null && isHeader(row)) {
      row = nextLine(lines);
    }
    return row != null && isSequence(row);
  }

  private static @Nullable Row nextLine(Row.Cursor lines) throws IOException {
    Row row = lines.next();
    while (row != null && ";#".indexOf(mark(row)) >= 0) {
      row = lines.next();
    }
    return row;
  }

  private static boolean isHeader(Row row) {
    return mark(row) == '>';
  }

  @Override
  public boolean next() throws IOException {
    Row header = nextHeader;
    if (header == null) {
      return false;
    }
    startRecord(header);
    Row row;
    while ((row = nextLine(lines)) != null && !isHeader(row)) {
      append(row);
    }
    nextHeader = row;
    return true;
  }
}
