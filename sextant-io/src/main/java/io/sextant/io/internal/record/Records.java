package io.sextant.io.internal.record;

import io.sextant.io.ColumnType;
import io.sextant.io.InputException;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cursor over a file's records, which holds one at a time. Every format is read through it. */
public interface Records<T> {
  /** What a file of sparse vectors shows of the index at which its columns start. */
  enum FirstIndex {
    ZERO,
    PERHAPS_ONE,
    UNKNOWN
  }

  DataType<T> type();

  /** Returns what the records so far have shown. */
  default FirstIndex firstIndex() {
    return type() instanceof VectorType ? FirstIndex.ZERO : FirstIndex.UNKNOWN;
  }

  /** Moves to the next record, and returns false at the end. */
  boolean next() throws IOException;

  /** Returns the record's object, or null if its compared cells are empty. */
  @Nullable T object() throws IOException;

  /** Returns the record's text as it was written, or null if that is its object. */
  default @Nullable String written() {
    return null;
  }

  /** Returns up to {@code most} records at once, or null if the next must be read on its own. */
  default @Nullable RecordViews<T> nextBatch(long most) throws IOException {
    return null;
  }

  /** Gives the notes and refusals that wait for the last record. */
  default void finish() throws InputException {}

  /** Returns the line where the record starts, from 1, or 0 in a format that has no lines. */
  default long line() {
    return 0;
  }

  /** Returns the line where the record ends. */
  default long lastLine() {
    return line();
  }

  /** Returns the exception for a problem with the record. */
  default InputException error(String file, String problem) {
    return InputErrors.atLine(file, line(), problem);
  }

  /** Returns the record's cells in the columns that have {@code role}. */
  default List<String> cells(ColumnRole role) {
    return List.of();
  }

  /** Returns the record's own id; null, for every record, if they go by number. */
  default @Nullable String id() {
    return null;
  }

  /** Returns where a fragment starts in the text that has its id, or -1 for a whole record. */
  default int offset() {
    return -1;
  }

  /** Returns how many texts so far were too short to give a fragment. */
  default long tooShort() {
    return 0;
  }

  /** Returns the metric that the file says its objects are for, or null. */
  default @Nullable String metric() {
    return null;
  }

  /** Returns the columns that were chosen, in a table. */
  default Selection selection() {
    return Selection.NONE;
  }

  /** Returns the type of the records' own ids so far. */
  default ColumnType idType() {
    return ColumnType.TEXT;
  }

  /** Returns the type of a kept column's cells so far. */
  default ColumnType keptType(int column) {
    return ColumnType.TEXT;
  }

  /** Returns the record's cell in a kept column. */
  default String kept(int column) {
    throw new IndexOutOfBoundsException(column);
  }
}
