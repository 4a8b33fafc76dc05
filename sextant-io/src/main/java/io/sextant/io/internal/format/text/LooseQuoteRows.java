package io.sextant.io.internal.format.text;

import io.sextant.io.internal.stream.Limits;
import io.sextant.io.internal.tabular.Row;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows with tabs or bars, which Excel and pandas quote as CSV while databases quote nothing. A CSV
 * parser serves only the first kind. Here, quotes count if they enclose a whole cell, unless that
 * would merge lines or cells that fit the table as they are.
 */
final class LooseQuoteRows implements Row.Cursor {
  private static final int BUFFER_CHARS = 1 << 14;

  private final Reader in;
  private final char delimiter;
  private final Consumer<String> notes;
  private final char[] buffer = new char[BUFFER_CHARS];
  private int position;
  private int filled;

  /** Lines that were read in search of a closing quote. All lines keep their line breaks. */
  private final Deque<String> ahead = new ArrayDeque<>();

  /** The lines of the present row, and the place in the last of them. */
  private final List<String> lines = new ArrayList<>();

  private int at;
  private long line;
  private int width;
  private boolean told;

  /** {@code notes} is told of the first quotes that could have made one row of several lines. */
  LooseQuoteRows(Reader in, char delimiter, Consumer<String> notes) {
    this.in = in;
    this.delimiter = delimiter;
    this.notes = notes;
  }

  @Override
  public @Nullable Row next() throws IOException {
    for (String text; (text = nextLine()) != null; ) {
      lines.clear();
      lines.add(text);
      Row row = parse(true);
      if (!row.quoted().isEmpty() && mergesWhatFits(row)) {
        if (lines.size() > 1 && !told) {
          told = true;
          notes.accept(
              ("quotes enclose lines " + row.line() + " to " + row.lastLine())
                  + ", but each has the table's cells, so each is read as a record");
        }
        giveBack(1);
        row = parse(false);
      }
      line = row.lastLine();
      if (row.filledWidth() > 0) {
        width = Math.max(width, row.width());
        return row;
      }
    }
    return null;
  }

  private boolean mergesWhatFits(Row row) {
    int first = cellsIn(lines.getFirst());
    if (lines.size() == 1) {
      return row.width() < width && first == width;
    }
    // At the top of a table, only these lines can show how wide it is.
    return first >= Math.max(width, width > 1 ? 0 : row.width())
        && lines.stream().allMatch(text -> text.isBlank() || cellsIn(text) == first);
  }

  private int cellsIn(String text) {
    int cells = 1;
    for (int next = text.indexOf(delimiter); next >= 0; next = text.indexOf(delimiter, next + 1)) {
      cells++;
    }
    return cells;
  }

  /** Splits the row. With {@code merging}, a quoted cell may hold delimiters and line breaks. */
  private Row parse(boolean merging) throws IOException {
    List<String> cells = new ArrayList<>(width);
    BitSet quoted = Row.NO_QUOTES;
    for (at = 0; at <= endOf(lines.getLast()) && cells.size() <= Limits.CELLS; at++) {
      String text = lines.getLast();
      int start = at;
      int next = text.indexOf(delimiter, start);
      int end = next < 0 ? endOf(text) : next;
      int taken = lines.size();
      String cell = start < end && text.charAt(start) == '"' ? unquote() : null;
      if (cell != null && (merging || (lines.size() == taken && at == end))) {
        quoted = quoted.isEmpty() ? new BitSet() : quoted;
        quoted.set(cells.size());
        cells.add(cell);
      } else {
        giveBack(taken);
        cells.add(text.substring(start, end));
        at = end;
      }
    }
    return new Row(line + 1, line + lines.size(), cells, quoted);
  }

  /** Reads on from an opening quote. Returns null unless a closing one ends a cell. */
  private @Nullable String unquote() throws IOException {
    StringBuilder cell = new StringBuilder();
    String text = lines.getLast();
    at++;
    while (cell.length() <= Limits.RECORD_LENGTH) {
      int quote = text.indexOf('"', at);
      cell.append(text, at, quote < 0 ? text.length() : quote);
      at = quote + 1;
      if (quote < 0) {
        text = nextLine();
        if (text == null) {
          return null;
        }
        lines.add(text);
      } else if (text.startsWith("\"", at)) {
        cell.append('"');
        at++;
      } else {
        return at == endOf(text) || text.charAt(at) == delimiter ? cell.toString() : null;
      }
    }
    return null;
  }

  private void giveBack(int kept) {
    while (lines.size() > kept) {
      ahead.push(lines.removeLast());
    }
  }

  private static int endOf(String text) {
    int end = text.length();
    while (end > 0 && isBreak(text.charAt(end - 1))) {
      end--;
    }
    return end;
  }

  private static boolean isBreak(char c) {
    return c == '\n' || c == '\r';
  }

  private @Nullable String nextLine() throws IOException {
    if (!ahead.isEmpty()) {
      return ahead.pop();
    }
    StringBuilder start = null;
    while (hasMore()) {
      int from = position;
      int end = from;
      while (end < filled && !isBreak(buffer[end])) {
        end++;
      }
      position = Math.min(end + 1, filled);
      String text = new String(buffer, from, position - from);
      if (end < filled) {
        text = start == null ? text : start + text;
        boolean twoMarks = buffer[end] == '\r' && hasMore() && buffer[position] == '\n';
        position += twoMarks ? 1 : 0;
        return twoMarks ? text.concat("\n") : text;
      }
      start = start == null ? new StringBuilder(text) : start.append(text);
    }
    return start == null ? null : start.toString();
  }

  private boolean hasMore() throws IOException {
    if (position == filled) {
      position = 0;
      filled = Math.max(0, in.read(buffer));
    }
    return position < filled;
  }
}
