package io.sextant.io.internal.format.text;

import io.sextant.io.InputException;
import io.sextant.io.internal.format.Format;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.io.internal.tabular.Row;
import io.sextant.metric.DataType;
import io.sextant.metric.SparseVector;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * The text format of SVMlight and LIBSVM. A line has any labels, perhaps a {@code qid:}, pairs of
 * {@code index:value}, and perhaps a comment after {@code #}. Only the pairs are kept.
 *
 * @param base is taken from each index. At 0 they stay as written, so that two files agree whether
 *     they count from 0 or from 1, which neither need show.
 */
public record Svmlight(int base) implements Format {
  /** With no metric to say that they are vectors, fewer pairs could be a text with times of day. */
  private static final int TELLING_PAIRS = 3;

  @Override
  public boolean isBinary() {
    return false;
  }

  @Override
  public Copier copier(Input input) {
    return LineCopier.of(input.encoding(), 0);
  }

  /** Says whether text whose name gives no format is in this one. */
  public static boolean isLike(Input input, ReadOptions options) throws IOException {
    boolean vectors = options.content == Content.NUMBERS;
    if ((!vectors && options.content != Content.ANY)
        || options.delimiter != null
        || options.choosesColumns()
        || input.head().indexOf(':') < 0) {
      return false;
    }
    int most = 0;
    for (String line : input.head().lines().toList()) {
      try {
        most = Math.max(most, parseLine(withoutComment(line), 0).size());
      } catch (IllegalArgumentException _) {
        // Under a metric on vectors, no other format would take the earlier lines.
        return vectors && most > 0;
      }
    }
    return most >= (vectors ? 1 : TELLING_PAIRS);
  }

  private static String withoutComment(String line) {
    int comment = line.indexOf('#');
    return comment < 0 ? line : line.substring(0, comment);
  }

  /**
   * Reads a line that has no comment.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static SparseVector parseLine(String line, int base) {
    int[] indexes = new int[(int) line.chars().filter(c -> c == ':').count()];
    double[] values = new double[indexes.length];
    int size = 0;
    boolean first = true;
    for (int start = 0, end = 0; start < line.length(); start = ++end) {
      int colon = -1;
      for (; end < line.length() && line.charAt(end) > ' ' && line.charAt(end) != '\u00a0'; end++) {
        colon = colon < 0 && line.charAt(end) == ':' ? end : colon;
      }
      if (end == start) {
        continue;
      } else if (colon < 0) {
        checkLabels(line.substring(start, end), first);
      } else if (!isExtra(line, start)) {
        indexes[size] = index(line, start, colon, base);
        values[size++] = value(line.substring(colon + 1, end));
      }
      first = false;
    }
    return SparseVector.of(Arrays.copyOf(indexes, size), Arrays.copyOf(values, size));
  }

  private static boolean isExtra(String line, int start) {
    return line.charAt(start) > '9'
        && List.of("qid:", "sid:", "cost:").stream().anyMatch(key -> line.startsWith(key, start));
  }

  private static void checkLabels(String word, boolean first) {
    if (!first) {
      throw new IllegalArgumentException(
          InputErrors.quote(word) + " is not a pair such as 7:0.5, which has no blank in it");
    }
    for (String label : word.split(",", -1)) {
      if (!NumberText.looksNumeric(label)) {
        throw new IllegalArgumentException(
            InputErrors.quote(word) + " is not a number, as a label is; start a comment with #");
      }
    }
  }

  private static int index(String line, int start, int end, int base) {
    long index = end > start ? 0 : -1;
    for (int i = start; i < end && index >= 0; i++) {
      char digit = line.charAt(i);
      index =
          digit < '0' || digit > '9' || index > Integer.MAX_VALUE ? -1 : 10 * index + digit - '0';
    }
    if (index < base || index > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          ("the index " + InputErrors.quote(line.substring(start, end)))
              + (" is not a whole number from " + base + " to " + Integer.MAX_VALUE));
    }
    return (int) index - base;
  }

  private static double value(String text) {
    double value = NumberText.parse(text, false);
    if (Double.isNaN(value)) {
      throw new IllegalArgumentException(
          "the value " + InputErrors.quote(text) + " is not a finite number such as 0.5");
    }
    return value;
  }

  @Override
  public Records<?> open(Input input, ReadOptions options) throws IOException {
    LineRows lines = new LineRows(input.text(), false);
    return new Records<SparseVector>() {
      private String text = "";
      private long line;
      private boolean hasZero;

      @Override
      public DataType<SparseVector> type() {
        return DataType.SPARSE;
      }

      @Override
      public boolean next() throws IOException {
        for (Row row; (row = lines.next()) != null; ) {
          line = row.line();
          text = withoutComment(row.cell(0));
          if (!text.isBlank()) {
            return true;
          }
        }
        return false;
      }

      @Override
      public SparseVector object() throws InputException {
        try {
          SparseVector vector = parseLine(text, base);
          hasZero |= vector.size() > 0 && vector.index(0) == 0;
          return vector;
        } catch (IllegalArgumentException e) {
          throw error(input.name(), String.valueOf(e.getMessage()));
        }
      }

      @Override
      public long line() {
        return line;
      }

      @Override
      public FirstIndex firstIndex() {
        return base == 0 && !hasZero ? FirstIndex.PERHAPS_ONE : FirstIndex.UNKNOWN;
      }
    };
  }
}
