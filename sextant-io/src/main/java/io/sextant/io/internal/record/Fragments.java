package io.sextant.io.internal.record;

import io.sextant.io.ColumnType;
import io.sextant.io.InputException;
import io.sextant.metric.DataType;
import java.io.IOException;
import java.text.Normalizer;
import java.util.List;
import java.util.Objects;

/** Every window of some letters of each text, in steps of one, as a record of its own. */
public final class Fragments implements Records<String> {
  private final Records<String> texts;
  private final int length;
  private String text = "";
  private String id = "";
  private long records;
  private long tooShort;
  private int offset;

  // The window's bounds in UTF-16 units, which the offset is not.
  private int start;
  private int end;

  private Fragments(Records<String> texts, int length, long firstNumber) {
    records = firstNumber;
    this.texts = texts;
    this.length = length;
  }

  /** Cuts the texts of {@code records}, unless {@code length} is 0. */
  @SuppressWarnings("unchecked") // The type says that they are strings.
  public static Records<?> of(String file, Records<?> records, int length, long firstNumber)
      throws InputException {
    if (length == 0) {
      return records;
    } else if (records.type() != DataType.TEXT && records.type() != DataType.SEQUENCE) {
      throw new InputException(
          file, "`fragments` cuts text and sequences, but this holds " + records.type());
    }
    return new Fragments((Records<String>) records, length, firstNumber);
  }

  /** Returns the number that the next text goes by, if it has no id. */
  public long nextNumber() {
    return records;
  }

  @Override
  public DataType<String> type() {
    return texts.type();
  }

  @Override
  public boolean next() throws IOException {
    if (end < text.length()) {
      start = text.offsetByCodePoints(start, 1);
      end = text.offsetByCodePoints(end, 1);
      offset++;
      return true;
    }
    while (texts.next()) {
      String given = Objects.requireNonNullElse(texts.object(), "");
      String composed = Normalizer.normalize(given, Normalizer.Form.NFC);
      id = Objects.requireNonNullElse(texts.id(), Long.toString(records++));
      if (composed.codePointCount(0, composed.length()) >= length) {
        text = composed;
        offset = 0;
        start = 0;
        end = text.offsetByCodePoints(0, length);
        return true;
      }
      tooShort++;
    }
    return false;
  }

  @Override
  public String object() {
    return text.substring(start, end);
  }

  @Override
  public long line() {
    return texts.line();
  }

  @Override
  public List<String> cells(ColumnRole role) {
    return texts.cells(role);
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public int offset() {
    return offset;
  }

  @Override
  public long tooShort() {
    return tooShort;
  }

  @Override
  public void finish() throws InputException {
    texts.finish();
  }

  @Override
  public Selection selection() {
    return texts.selection();
  }

  @Override
  public ColumnType keptType(int column) {
    return texts.keptType(column);
  }

  @Override
  public String kept(int column) {
    return texts.kept(column);
  }
}
