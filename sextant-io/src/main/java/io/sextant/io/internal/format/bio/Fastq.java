package io.sextant.io.internal.format.bio;

import io.sextant.io.internal.format.text.LineRows;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.tabular.Row;
import java.io.IOException;
import java.io.StringReader;

/**
 * FASTQ: a line with {@code @} and an id, the sequence, a line with {@code +}, and a quality mark
 * for each letter. Sequence and qualities may be wrapped. A line of qualities can itself start with
 * {@code @} or {@code +}, so only their number shows where they end. They are not kept.
 */
final class Fastq extends SequenceRecords {
  private final Row.Cursor lines;

  Fastq(Input input) throws IOException {
    super(input.name(), "put a '+' line after the sequence");
    lines = new LineRows(input.text(), false);
  }

  /** Says whether the text starts with a header, a sequence and a {@code +} line. */
  static boolean recognises(Input input) throws IOException {
    Row.Cursor lines = new LineRows(new StringReader(input.head()), false);
    Row row = lines.next();
    if (row == null || mark(row) != '@') {
      return false;
    }
    String name = row.cell(0).strip().substring(1);
    do {
      row = lines.next();
    } while (row != null && isSequence(row));
    return row != null && mark(row) == '+' && name.startsWith(row.cell(0).strip().substring(1));
  }

  @Override
  public boolean next() throws IOException {
    Row header = lines.next();
    if (header == null) {
      return false;
    } else if (mark(header) != '@') {
      throw InputErrors.atLine(
          file,
          header.line(),
          "a FASTQ record must start with an '@' line. Fix the file, or check `input_format`");
    }
    startRecord(header);
    for (Row row = nextOfRecord(); mark(row) != '+'; row = nextOfRecord()) {
      append(row);
    }
    long qualities = 0;
    while (qualities < length()) {
      qualities += nextOfRecord().cell(0).strip().length();
    }
    if (qualities > length()) {
      throw InputErrors.atLine(
          file,
          line(),
          "the record needs one quality mark for each of its " + length() + " letters");
    }
    return true;
  }

  private Row nextOfRecord() throws IOException {
    Row row = lines.next();
    if (row == null) {
      throw InputErrors.atLine(file, line(), InputErrors.CUT_SHORT);
    }
    endAt(row);
    return row;
  }
}
