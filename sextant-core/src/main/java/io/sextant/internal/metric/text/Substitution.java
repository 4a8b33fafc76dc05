package io.sextant.internal.metric.text;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.SubstitutionMatrix;
import java.util.List;
import java.util.Set;

/** The sum of a matrix's costs over the positions of two texts of one length, from the left. */
public record Substitution(SubstitutionMatrix matrix) implements BuiltIn<String> {
  @Override
  public double distance(String a, String b) {
    int[] first = positions(a);
    int[] second = positions(b);
    EqualLengths.check(second.length, first.length);
    double sum = 0;
    for (int i = 0; i < first.length; i++) {
      sum += matrix.cost(first[i], second[i]);
    }
    return sum;
  }

  /** Returns where the matrix has each letter of {@code text}. */
  private int[] positions(String text) {
    int[] letters = Alphabet.codePoints(text);
    for (int i = 0; i < letters.length; i++) {
      int letter = letters[i];
      letters[i] = matrix.indexOf(letter);
      if (letters[i] < 0) {
        String shown =
            Character.isISOControl(letter)
                ? Character.getName(letter)
                : "'" + Character.toString(letter) + "'";
        throw new InvalidObjectException(
            ("holds " + shown + ", which the matrix lacks: it has " + matrix.letters())
                + ". Mend the text, or use a matrix with that letter");
      }
    }
    return letters;
  }

  @Override
  public Set<Fact> facts() {
    return matrix.facts();
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    Texts texts = EqualLengths.pack(items, workers);
    Alphabet alphabet = texts.alphabet();
    double[][] costs = new double[matrix.letters().length()][alphabet.size()];
    for (int symbol = 1; symbol < alphabet.size(); symbol++) {
      int to = matrix.indexOf(alphabet.codePoint(symbol));
      if (to < 0) {
        refuseTheFirstUnknownLetter(items);
      }
      for (int from = 0; from < costs.length; from++) {
        costs[from][symbol] = matrix.cost(from, to);
      }
    }
    double nanos = 3 + texts.symbols().meanLength();
    return EqualLengths.store(
        texts, rows -> new TableScorer(rows, costs), LetterSteps.of(matrix, alphabet), nanos);
  }

  private void refuseTheFirstUnknownLetter(List<? extends String> items) {
    for (int row = 0; row < items.size(); row++) {
      try {
        positions(items.get(row));
      } catch (InvalidObjectException fault) {
        throw fault.at("item", row);
      }
    }
  }

  /** Looks up each symbol of a row, which is a byte since letters are ASCII, in a query's table. */
  private final class TableScorer implements Scorer<String> {
    private final Texts texts;
    private final Column column;
    private final Symbols buffer = new Symbols();

    /** From each letter of the matrix to each symbol of the texts. */
    private final double[][] costs;

    /** From each position of the query to each symbol of the texts. */
    private final double[][] table;

    TableScorer(Texts texts, double[][] costs) {
      this.texts = texts;
      this.costs = costs;
      column = texts.symbols().values().column();
      table = new double[EqualLengths.of(texts)][];
    }

    @Override
    public void bind(String query) {
      int[] letters = positions(query);
      EqualLengths.check(letters.length, texts);
      for (int i = 0; i < table.length; i++) {
        table[i] = costs[letters[i]];
      }
    }

    @Override
    public double distance(int row, double limit) {
      long start = (long) row * table.length;
      double sum = 0;
      for (int i = 0; i < table.length && sum <= limit; ) {
        long eight = column.getLong(start + i);
        for (int end = Math.min(table.length, i + Long.BYTES); i < end; i++) {
          sum += table[i][(int) eight & 0xFF];
          eight >>>= Byte.SIZE;
        }
      }
      return sum;
    }

    @Override
    public int width() {
      return 16;
    }

    @Override
    public String get(int row) {
      return texts.get(row, buffer);
    }
  }
}
