package io.sextant.io.internal.format.text;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.io.internal.tabular.Row;
import io.sextant.io.internal.tabular.TableNotes;
import io.sextant.io.internal.tabular.TableRecords;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The text form of GloVe, word2vec and fastText: on each line a word and then its numbers. The last
 * two put the number of words and of dimensions on a line above.
 *
 * @param width the cells of a row, with the word
 * @param above how many lines come before the words: that one, titles and comments
 * @param countLine the line that counts the words, or 0
 */
record WordVectors(int width, int above, long countLine) {
  /** No line of text has so many cells with only numbers after the first. */
  private static final int SURE_WIDTH = 10;

  /** Returns the layout, if the first lines have it. */
  static Optional<WordVectors> find(Input input, ReadOptions options) throws IOException {
    if (options.asksForHeader()
        || !options.fields.isEmpty()
        || options.anyLength
        || (options.content != Content.ANY && options.content != Content.NUMBERS)) {
      return Optional.empty();
    }
    List<Row> rows = Sniffer.sample(splitLines(new StringReader(input.head())));
    int width = Row.usualWidth(rows);
    int titles = (int) rows.stream().takeWhile(row -> isTitle(row, width)).count();
    if (width < 3 || titles == rows.size()) {
      return Optional.empty();
    }
    boolean counted = String.join(" ", rows.get(titles).cells()).matches("\\d+ " + (width - 1));
    int above = titles + (counted ? 1 : 0);
    List<Row> body = rows.subList(above, rows.size());
    int fitting = 0;
    boolean fractions = false;
    for (Row row : body) {
      if (isWordAndNumbers(row, width) && (counted || !NumberText.looksNumeric(row.cell(0)))) {
        fitting++;
        fractions |= row.cells().stream().skip(1).anyMatch(cell -> cell.contains("."));
      }
    }
    // Lines such as "Room 12 4" are more likely text, unless numbers were asked for.
    boolean numeric = counted || fractions || options.content == Content.NUMBERS;
    return numeric
            && 2 * fitting > rows.size() - (counted ? 1 : 0)
            && isWordAndNumbers(body.getFirst(), width)
        ? Optional.of(new WordVectors(width, above, counted ? rows.get(titles).line() : 0))
        : Optional.empty();
  }

  /** Ids are not compared, so after a wrong guess "Rioja 2015 0.75" would equal any such wine. */
  void refuseIfDoubtful(String file, ReadOptions options) throws InputException {
    if (countLine == 0
        && width < SURE_WIDTH
        && options.content == Content.ANY
        && !options.choosesColumns()) {
      throw new InputException(
          file,
          "its lines may be text, or vectors that follow an id; pass `input_format=lines` to compare them whole, or `input_format=vectors`");
    }
  }

  /** A row with a number may be a damaged vector, which must not be dropped. */
  private static boolean isTitle(Row row, int width) {
    return row.cell(0).startsWith("#")
        ? !isWordAndNumbers(row, width)
        : row.cells().stream().skip(1).noneMatch(NumberText::looksNumeric);
  }

  private static boolean isWordAndNumbers(Row row, int width) {
    return row.width() == width && row.cells().stream().skip(1).allMatch(NumberText::looksNumeric);
  }

  /** No line is a comment here: "#" is a word. */
  private static Row.Cursor splitLines(Reader text) {
    return new LineRows(text, true, _ -> false);
  }

  Records<?> open(Input input, ReadOptions options) throws IOException {
    input.noteCopier(LineCopier.of(input.encoding(), countLine));
    Row.Cursor rows = splitLines(input.text());
    List<Row> titles = new ArrayList<>();
    for (int line = 0; line < above; line++) {
      Row row = Objects.requireNonNull(rows.next());
      if (row.line() != countLine && !row.cell(0).startsWith("#")) {
        titles.add(row);
      }
    }
    TableNotes.skippedTitles(input.name(), titles, options.notes);
    String id = options.id == null ? "1" : options.id;
    return TableRecords.open(input.name(), () -> joined(rows.next()), options.asNumbers(false, id));
  }

  /** Joins the parts of a word that has blanks, as a few in GloVe's largest file do. */
  private @Nullable Row joined(@Nullable Row row) {
    if (row == null
        || row.width() <= width
        || NumberText.looksNumeric(row.cell(row.width() - width))) {
      return row;
    }
    int parts = row.width() - width + 1;
    List<String> cells = new ArrayList<>(row.cells().subList(parts - 1, row.width()));
    cells.set(0, String.join(" ", row.cells().subList(0, parts)));
    return new Row(row.line(), cells);
  }
}
