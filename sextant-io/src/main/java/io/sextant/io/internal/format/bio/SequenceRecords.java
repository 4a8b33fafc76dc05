package io.sextant.io.internal.format.bio;

import io.sextant.io.ColumnType;
import io.sextant.io.InputException;
import io.sextant.io.internal.record.ColumnRole;
import io.sextant.io.internal.record.Condition;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.record.Selection;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import io.sextant.io.internal.tabular.Row;
import io.sextant.metric.DataType;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What FASTA and FASTQ share: a marked line whose first word is the id, and lines of letters. */
abstract class SequenceRecords implements Records<String> {
  private static final Pattern SIZE = Pattern.compile(";size=(\\d{1,18})(?![^;\\s])");

  final String file;

  private final String remedy;
  private final StringBuilder letters = new StringBuilder();
  private Set<ColumnRole> roles = Set.of();
  private Selection selection = Selection.NONE;
  private String headerLine = "";
  private String id = "";
  private long line;
  private long lastLine;
  private long records;

  /** The {@code remedy} is for a line that is taken for letters but has something else. */
  SequenceRecords(String file, String remedy) {
    this.file = file;
    this.remedy = remedy;
  }

  /** Gives the one column, {@link BioFormat#SIZE}, the uses that {@code options} ask for. */
  SequenceRecords choosing(ReadOptions options) {
    roles = options.roles.keySet();
    List<String> kept = options.keep.equals(BioFormat.SIZE) ? BioFormat.SIZE : List.of();
    List<Condition> conditions =
        options.conditions.stream().filter(test -> BioFormat.SIZE.contains(test.column())).toList();
    selection = new Selection("", List.of(), kept, List.of(), 0, 0, conditions, false);
    return this;
  }

  @Override
  public Selection selection() {
    return selection;
  }

  @Override
  public List<String> cells(ColumnRole role) {
    if (role == ColumnRole.WHERE) {
      return Collections.nCopies(selection.conditions().size(), kept(0));
    }
    return roles.contains(role) ? List.of(kept(0)) : List.of();
  }

  /** Returns the abundance that USEARCH and VSEARCH write in a header as {@code ;size=N}. */
  @Override
  public String kept(int column) {
    Matcher size = SIZE.matcher(headerLine);
    return size.find() ? Long.toString(Long.parseLong(size.group(1))) : "";
  }

  @Override
  public ColumnType keptType(int column) {
    return ColumnType.INTEGER;
  }

  /** Returns the first character of a line that is not a blank. */
  static char mark(Row row) {
    return row.cell(0).stripLeading().charAt(0);
  }

  static boolean isSequence(Row row) {
    return row.cell(0).chars().allMatch(c -> isBlank(c) || isResidue(c));
  }

  private static boolean isBlank(int c) {
    return c <= ' ' || Character.isSpaceChar(c);
  }

  /** Letters, the stop sign, and the marks that alignments use for gaps and unknowns. */
  private static boolean isResidue(int c) {
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || "*-.?~".indexOf(c) >= 0;
  }

  void startRecord(Row header) {
    line = header.line();
    endAt(header);
    headerLine = header.cell(0);
    id = firstWord(header.cell(0).stripLeading().substring(1).strip());
    id = id.isEmpty() ? Long.toString(records) : id;
    records++;
    letters.setLength(0);
  }

  /** Notes that the record runs at least to {@code row}. */
  void endAt(Row row) {
    lastLine = row.line();
  }

  private static String firstWord(String text) {
    int end = 0;
    while (end < text.length() && !isBlank(text.charAt(end))) {
      end++;
    }
    return text.substring(0, end);
  }

  /** Adds a line's letters to the sequence, and drops its blanks. */
  void append(Row row) throws InputException {
    endAt(row);
    String text = row.cell(0);
    if (isCapitals(text)) {
      letters.append(text);
    } else {
      appendEach(text, row.line());
    }
    if (letters.length() > Limits.SEQUENCE_LENGTH) {
      throw InputErrors.atLine(file, line, "the sequence passes " + Limits.ofSequenceLength());
    }
  }

  /** Says whether a line is of the usual kind, which can be copied whole. */
  private static boolean isCapitals(String text) {
    for (int i = 0; i < text.length(); i++) {
      if ((char) (text.charAt(i) - 'A') > 'Z' - 'A') {
        return false;
      }
    }
    return true;
  }

  private void appendEach(String text, long at) throws InputException {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isResidue(c)) {
        letters.append(Character.toUpperCase(c));
      } else if (!isBlank(c)) {
        throw InputErrors.atLine(
            file,
            at,
            InputErrors.quote(Character.toString(text.codePointAt(i)))
                + " cannot be part of a sequence. Remove it, or "
                + remedy);
      }
    }
  }

  int length() {
    return letters.length();
  }

  @Override
  public DataType<String> type() {
    return DataType.SEQUENCE;
  }

  @Override
  public @Nullable String object() {
    return letters.isEmpty() ? null : letters.toString();
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public long lastLine() {
    return lastLine;
  }

  @Override
  public String id() {
    return id;
  }
}
