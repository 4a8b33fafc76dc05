package io.sextant.io.internal.format.text;

import io.sextant.io.internal.record.ColumnNames;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.Hex;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.Limits;
import io.sextant.io.internal.tabular.BlockRows;
import io.sextant.io.internal.tabular.Row;
import io.sextant.io.internal.tabular.TableRecords;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lines as rows: each line whole, or split at runs of blanks. */
public final class LineRows implements Row.Cursor {
  private final BufferedReader in;
  private final boolean split;
  private final Predicate<String> isComment;
  private long line;
  private boolean started;

  public LineRows(Reader text, boolean split) {
    this(text, split, first -> split && first.startsWith("#"));
  }

  LineRows(Reader text, boolean split, Predicate<String> isComment) {
    this.in = new BufferedReader(text);
    this.split = split;
    this.isComment = isComment;
  }

  static Records<?> openLines(Input input, ReadOptions options) throws IOException {
    // A plain list has no header unless one is declared, or a column is chosen by name.
    boolean asked = options.header != null || ColumnNames.hasName(options.required());
    ReadOptions list = asked ? options.copy() : options.withoutHeader();
    list.plainList = true;
    Row.Cursor rows = BlockRows.of(input, new LineRows(input.text(), false), "\n", list);
    return TableRecords.open(input.name(), rows, list);
  }

  static Records<?> openHex(Input input, ReadOptions options) throws IOException {
    ReadOptions hex = options.content.isHex() ? options : options.withContent(Content.HASHES);
    return TableRecords.open(
        input.name(), new LineRows(input.text(), true, LineRows::isCommentAboveHex), hex);
  }

  /** A colour, as in {@code #ff0000}, or an id, as in {@code #7 ff0000}, starts a record. */
  private static boolean isCommentAboveHex(String line) {
    List<String> cells = splitAtBlanks(line);
    return line.startsWith("#")
        && (cells.getFirst().equals("#")
            || !(Hex.isHex(cells.getFirst()) || Hex.isHex(cells.getLast())));
  }

  static Records<?> openVectors(Input input, ReadOptions options) throws IOException {
    Optional<WordVectors> words = WordVectors.find(input, options);
    if (words.isPresent()) {
      return words.get().open(input, options);
    }
    ReadOptions numeric =
        options.content == Content.ANY ? options.withContent(Content.NUMBERS) : options.copy();
    numeric.splitAtBlanks = !input.head().contains("\t");
    return TableRecords.open(input.name(), new LineRows(input.text(), true), numeric);
  }

  @Override
  public @Nullable Row next() throws IOException {
    for (String read; (read = in.readLine()) != null; ) {
      line++;
      // Joining files leaves the later ones' byte-order marks at the start of a line.
      String text = read.startsWith("\uFEFF") ? read.substring(1) : read;
      // NumPy and gnuplot put comments above the numbers. Further down, "#" may be an id.
      if (!text.isBlank() && (started || !isComment.test(text))) {
        started = true;
        return new Row(line, split ? splitAtBlanks(text) : List.of(text));
      }
    }
    return null;
  }

  /** Stops one cell past the limit, which is enough for the row to be refused. */
  private static List<String> splitAtBlanks(String text) {
    List<String> cells = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= text.length() && cells.size() <= Limits.CELLS; i++) {
      if (i == text.length() || text.charAt(i) <= ' ') {
        if (i > start) {
          cells.add(text.substring(start, i));
        }
        start = i + 1;
      }
    }
    return cells;
  }
}
