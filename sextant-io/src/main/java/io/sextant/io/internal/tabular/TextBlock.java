package io.sextant.io.internal.tabular;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.io.internal.stream.Utf8Texts;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;

/**
 * Whole lines of UTF-8, split into cells without decoding them. It takes only lines that every
 * parser of rows reads alike: one row of the table's width, with quotes only around whole cells.
 */
final class TextBlock {
  /** The delimiter of a plain list, whose lines are one cell each and have no quoting. */
  static final byte WHOLE_LINES = '\n';

  final byte[] bytes;
  private final int width;
  private final byte delimiter;

  /** For each row, where its cells start, and then where one more would. */
  private int[] starts;

  /** The number of each row's line within the block, from 1. Blank lines are not rows. */
  private int[] lineOfRow;

  private int rows;
  private int lines;

  /** The file's lines before this block, which are known once the earlier blocks are split. */
  long linesBefore;

  /** The last of {@code bytes} must be a line feed. */
  TextBlock(byte[] bytes, int width, byte delimiter) {
    this.bytes = bytes;
    this.width = width;
    this.delimiter = delimiter;
    lineOfRow = new int[1 + bytes.length / (16 * width)];
    starts = new int[lineOfRow.length * (width + 1)];
  }

  /** Finds the cells, or returns false if a line needs the format's own parser. */
  boolean split() {
    for (int at = 0; at < bytes.length; ) {
      if (rows == lineOfRow.length) {
        lineOfRow = Arrays.copyOf(lineOfRow, 2 * rows);
        starts = Arrays.copyOf(starts, 2 * starts.length);
      }
      at = splitLine(at);
      if (at < 0) {
        return false;
      }
    }
    return true;
  }

  /** Returns where the next line starts, or -1. */
  private int splitLine(int from) {
    int first = rows * (width + 1);
    int cells = 0;
    int signs = 0;
    int at = from;
    byte next;
    do {
      if (cells == width) {
        return -1;
      }
      starts[first + cells++] = at;
      int unquoted = opensQuote(at) ? pastQuotes(at) : at;
      if (unquoted < 0) {
        return -1;
      }
      for (; at < unquoted; at++) {
        signs |= bytes[at] - 1;
      }
      // Less one, a NUL is negative, as are the bytes of letters beyond ASCII.
      for (; (next = bytes[at]) != delimiter && next != '\n' && next != '\r'; at++) {
        signs |= next - 1;
      }
      at++;
    } while (next != '\n' && next != '\r');
    starts[first + cells] = at;
    if ((next == '\r' && bytes[at++] != '\n') || (signs < 0 && !isCleanText(from, at))) {
      return -1;
    }
    lineOfRow[rows] = ++lines;
    boolean empty = starts[first + cells] == from + 1;
    if (cells < width && !empty) {
      return -1;
    }
    boolean filled = bytes[from] > '"' && bytes[from] != delimiter;
    rows += !empty && (filled || row(rows).filledWidth() > 0) ? 1 : 0;
    return at;
  }

  private boolean opensQuote(int at) {
    return bytes[at] == '"' && delimiter != WHOLE_LINES;
  }

  /** Returns the end of a quoted cell, or -1 unless its line shows plainly where that is. */
  private int pastQuotes(int opening) {
    // Files with tabs or bars often quote nothing, so there a delimiter may outrank a quote.
    boolean loose = delimiter == '\t' || delimiter == '|';
    for (int at = opening + 1; bytes[at] != '\n' && bytes[at] != '\r'; at++) {
      if (loose && bytes[at] == delimiter) {
        return -1;
      } else if (bytes[at] == '"' && bytes[++at] != '"') {
        return bytes[at] == delimiter || bytes[at] == '\n' || bytes[at] == '\r' ? at : -1;
      }
    }
    return -1;
  }

  /** Says whether bytes decode, with no letter that is refused and no byte-order mark. */
  private boolean isCleanText(int from, int to) {
    String text = Utf8Texts.decode(bytes, from, to);
    return text != null
        && text.indexOf('\0') < 0
        && text.indexOf('\uFFFF') < 0
        && text.indexOf('\uFEFF') < 0;
  }

  int rows() {
    return rows;
  }

  int lines() {
    return lines;
  }

  long line(int row) {
    return linesBefore + lineOfRow[row];
  }

  /** Returns where a cell starts, inside any quotes. */
  int start(int row, int column) {
    int start = starts[row * (width + 1) + column];
    return opensQuote(start) ? start + 1 : start;
  }

  /** Returns where a cell ends, inside any quotes. */
  int end(int row, int column) {
    int cell = row * (width + 1) + column;
    return starts[cell + 1] - (opensQuote(starts[cell]) ? 2 : 1);
  }

  private boolean isQuoted(int row, int column) {
    return opensQuote(starts[row * (width + 1) + column]);
  }

  Row row(int row) {
    String[] cells = new String[width];
    BitSet quoted = Row.NO_QUOTES;
    for (int column = 0; column < width; column++) {
      int start = start(row, column);
      cells[column] = new String(bytes, start, end(row, column) - start, UTF_8);
      if (isQuoted(row, column)) {
        cells[column] = cells[column].replace("\"\"", "\"");
        quoted = quoted.isEmpty() ? new BitSet() : quoted;
        quoted.set(column);
      }
    }
    return new Row(line(row), line(row), Arrays.asList(cells), quoted);
  }

  /** Returns a copy of one column, which does not keep the others in memory. */
  Utf8Texts column(int column) {
    byte[] packed = new byte[bytes.length];
    int[] bounds = new int[rows + 1];
    for (int row = 0; row < rows; row++) {
      bounds[row + 1] = copyCell(row, column, packed, bounds[row]);
    }
    int[] ends = Arrays.copyOfRange(bounds, 1, rows + 1);
    return Objects.requireNonNull(Utf8Texts.checked(packed, bounds, ends, rows));
  }

  private int copyCell(int row, int column, byte[] packed, int filled) {
    int at = start(row, column);
    int end = end(row, column);
    if (!isQuoted(row, column)) {
      System.arraycopy(bytes, at, packed, filled, end - at);
      return filled + end - at;
    }
    for (; at < end; at += bytes[at] == '"' ? 2 : 1) {
      packed[filled++] = bytes[at];
    }
    return filled;
  }

  /** Says whether a row may be a copy of {@code header}. */
  boolean mayRepeat(Row header) {
    int column = Math.max(0, Math.min(width, header.filledWidth()) - 1);
    // A quote is doubled in the file or is not, so only what comes before one is compared.
    byte[] name = header.cell(column).split("\"", -1)[0].getBytes(UTF_8);
    for (int row = 0; row < rows; row++) {
      int start = start(row, column);
      int end = Math.min(end(row, column), start + name.length);
      if (end - start == name.length
          && Arrays.equals(bytes, start, end, name, 0, name.length)
          && row(row).cell(column).equals(header.cell(column))) {
        return true;
      }
    }
    return false;
  }
}
