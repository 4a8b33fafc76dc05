package io.sextant.io.internal.format.text;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import io.sextant.io.InputException;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import io.sextant.io.internal.tabular.BlockRows;
import io.sextant.io.internal.tabular.Row;
import io.sextant.io.internal.tabular.TableRecords;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of CSV with any delimiter, and with quotes as in RFC 4180. */
final class DelimitedRows implements Row.Cursor {
  private static final Pattern LINE_IN_MESSAGE = Pattern.compile("line (\\d+)");

  private final String file;
  private final Iterator<CsvRecord> records;
  private final String delimiter;
  private final Consumer<String> notes;
  private boolean told;
  private long line;
  private int breaksInRow;
  private BitSet quotedInRow = Row.NO_QUOTES;

  /** Returns the rows of {@code text}, which is the input's or its first lines. */
  static Row.Cursor of(String file, Reader text, String delimiter, ReadOptions options) {
    Consumer<String> notes = note -> options.notes.accept(file + ": " + note);
    return (delimiter.equals("\t") || delimiter.equals("|")) && !options.rules.isLegacy()
        ? new LooseQuoteRows(text, delimiter.charAt(0), notes)
        : new DelimitedRows(file, text, delimiter, notes);
  }

  private DelimitedRows(String file, Reader text, String delimiter, Consumer<String> notes) {
    this.file = file;
    this.delimiter = delimiter;
    this.notes = notes;
    boolean padded = isPadded(delimiter);
    this.records =
        CsvReader.builder()
            .fieldSeparator(padded ? delimiter.strip() : delimiter)
            .trimWhitespacesAroundQuotes(padded)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .maxBufferSize(Limits.RECORD_LENGTH)
            .build(
                CsvRecordHandler.builder()
                    .fieldModifier(countingBreaks(padded))
                    .maxFields(Limits.CELLS)
                    .maxFieldSize(Limits.RECORD_LENGTH)
                    .maxRecordSize(Limits.RECORD_LENGTH)
                    .build(),
                text)
            .iterator();
  }

  /** Notes the quoted cells, and counts their line breaks before any are stripped. */
  private FieldModifier countingBreaks(boolean padded) {
    return new FieldModifier() {
      @Override
      public String modify(long startLine, int column, boolean quoted, String cell) {
        if (quoted) {
          quotedInRow = quotedInRow.isEmpty() ? new BitSet() : quotedInRow;
          quotedInRow.set(column);
        }
        for (int i = 0; quoted && i < cell.length(); i++) {
          boolean afterReturn = i > 0 && cell.charAt(i - 1) == '\r';
          breaksInRow += cell.charAt(i) == '\r' || (cell.charAt(i) == '\n' && !afterReturn) ? 1 : 0;
        }
        return padded ? cell.strip() : cell;
      }
    };
  }

  /** A delimiter such as ", " stands for its mark and any blanks around it. */
  static boolean isPadded(String delimiter) {
    return delimiter.endsWith(" ") && !delimiter.isBlank();
  }

  static Records<?> openCsv(Input input, ReadOptions options) throws IOException {
    String delimiter = options.delimiter;
    return open(
        input,
        delimiter == null ? Sniffer.delimiter(input, options).orElse(",") : delimiter,
        options);
  }

  static Records<?> openTsv(Input input, ReadOptions options) throws IOException {
    String delimiter = options.delimiter;
    if (delimiter == null
        && !input.head().contains("\t")
        && Sniffer.delimiter(input, options).isPresent()) {
      throw new InputException(
          input.name(),
          "it has no tabs, but another mark splits its rows. Give that with `delimiter`, or"
              + " `delimiter=tab` if it has one column");
    }
    return open(input, delimiter == null ? "\t" : delimiter, options);
  }

  private static Records<?> open(Input input, String delimiter, ReadOptions options)
      throws IOException {
    input.noteDelimiter(delimiter);
    ReadOptions found = options.copy();
    found.delimiter = delimiter;
    Row.Cursor rows = of(input.name(), input.text(), delimiter, found);
    return TableRecords.open(input.name(), BlockRows.of(input, rows, delimiter, found), found);
  }

  @Override
  public @Nullable Row next() throws IOException {
    try {
      while (records.hasNext()) {
        CsvRecord record = records.next();
        line = record.getStartingLineNumber();
        Row row = new Row(line, line + breaksInRow, record.getFields(), quotedInRow);
        quotedInRow = Row.NO_QUOTES;
        if (breaksInRow > 0 && !told) {
          noteIfMerged(row);
        }
        breaksInRow = 0;
        if (row.filledWidth() > 0) {
          return row;
        }
      }
      return null;
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      if (e.getCause() instanceof Error error) {
        throw error; // FastCSV wraps even a lack of memory.
      }
      throw explain(e);
    }
  }

  /** Two stray quotes look just like a cell of several lines, which the standard says they are. */
  private void noteIfMerged(Row row) {
    String text = String.join(delimiter, row.cells());
    told =
        row.width() > 1
            && text.lines()
                .allMatch(part -> part.split(Pattern.quote(delimiter), -1).length == row.width());
    if (told) {
      notes.accept(
          ("quotes make one record of lines " + row.line() + " to " + row.lastLine())
              + ", though each has the table's cells; if they are stray quotes, remove them");
    }
  }

  /** FastCSV gives the line and the kind of fault only in its messages. */
  private InputException explain(CsvParseException e) {
    String detail = e.getMessage() + " " + e.getCause();
    Matcher named = LINE_IN_MESSAGE.matcher(detail);
    return InputErrors.atLine(
        file,
        named.find() ? Long.parseLong(named.group(1)) : line + 1,
        detail.contains("maximum")
            ? ("the row passes " + Limits.ofCells() + " or " + Limits.ofRecordLength())
                + "; look for a quote that is never closed"
            : "a cell opens with a quote but does not end with one. Put the whole cell in quotes,"
                + " and double the quotes inside it");
  }
}
