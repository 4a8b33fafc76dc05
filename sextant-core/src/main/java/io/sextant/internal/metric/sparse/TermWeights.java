package io.sextant.internal.metric.sparse;

import io.sextant.internal.metric.Identity;
import io.sextant.metric.TrainingData;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * What TF-IDF is fitted to: the number of texts, and how many of them have each term. Terms are
 * numbered from the commonest, and alphabetically among equals, whatever the order of the texts.
 */
public final class TermWeights implements Serializable {
  private static final long serialVersionUID = 1;

  /** Fitted to no text, so that every term weighs 1. */
  public static final TermWeights NONE = of(new Identity.Square("", new double[] {0}));

  private final Identity.Square saved;
  private final transient TermTable table;

  /** The inverse document frequency of each term, and then that of an unseen one. */
  private final transient double[] weights;

  private TermWeights(Identity.Square saved) {
    this.saved = saved;
    double[] cells = saved.cells();
    require(cells.length % 2 == 1 && cells[0] >= 0 && cells[0] <= Long.MAX_VALUE);
    int size = cells.length / 2;
    table = new TermTable(size);
    weights = new double[size + 1];
    for (int term = 0, start = 0; term < size; term++) {
      double frequency = cells[1 + 2 * term];
      int length = (int) cells[2 + 2 * term];
      require(frequency >= 1 && frequency <= cells[0]);
      require(length >= 1 && length <= saved.letters().length() - start);
      require(table.add(saved.letters(), start, start + length) == term);
      start += length;
      boolean asBefore = term > 0 && frequency == cells[2 * term - 1];
      weights[term] = asBefore ? weights[term - 1] : weight(cells[0], frequency);
    }
    weights[size] = weight(cells[0], 0);
  }

  /**
   * Reads what {@link #saved} gave.
   *
   * @throws IllegalArgumentException if it is anything else
   */
  public static TermWeights of(Identity.Square saved) {
    return new TermWeights(saved);
  }

  /** Reads what {@link #toText} gave, and throws as {@link #of} does. */
  public static TermWeights parse(String text) {
    String[] parts = text.split(";", 2);
    require(parts.length == 2);
    double[] cells = Arrays.stream(parts[0].split(" ")).mapToDouble(Long::parseLong).toArray();
    return of(new Identity.Square(parts[1], cells));
  }

  public String toText() {
    StringJoiner text = new StringJoiner(" ", "", ";" + saved.letters());
    Arrays.stream(saved.cells()).forEach(cell -> text.add(Long.toString((long) cell)));
    return text.toString();
  }

  private static void require(boolean sound) {
    if (!sound) {
      throw new IllegalArgumentException("tfidf's saved weights are damaged");
    }
  }

  /** StrictMath gives the same double on every machine. */
  private static double weight(double texts, double frequency) {
    return StrictMath.log((1 + texts) / (1 + frequency)) + 1;
  }

  static TermWeights fit(int q, TrainingData<String> texts) {
    return of(texts.fold(new Frequencies(q), Frequencies::add));
  }

  static TermWeights fit(int q, Stream<String> texts) {
    Frequencies counted = new Frequencies(q);
    texts.forEach(counted::add);
    return of(counted);
  }

  private static TermWeights of(Frequencies counted) {
    record Counted(String term, long frequency) {}
    Counted[] terms = new Counted[counted.table.size()];
    Arrays.setAll(terms, term -> new Counted(counted.table.term(term), counted.pairs[2 * term]));
    Arrays.sort(
        terms,
        Comparator.<Counted>comparingLong(term -> -term.frequency).thenComparing(Counted::term));
    StringBuilder letters = new StringBuilder();
    double[] cells = new double[1 + 2 * terms.length];
    cells[0] = counted.texts;
    for (int term = 0; term < terms.length; term++) {
      letters.append(terms[term].term);
      cells[1 + 2 * term] = terms[term].frequency;
      cells[2 + 2 * term] = terms[term].term.length();
    }
    return of(new Identity.Square(letters.toString(), cells));
  }

  private static final class Frequencies implements Serializable {
    private static final long serialVersionUID = 1;

    private final TermTable table = new TermTable(0);
    private final TermSpans spans;
    private long texts;

    /** For each term, the number of texts that have it, and the last of them, counted from 1. */
    private long[] pairs = new long[16];

    Frequencies(int q) {
      spans = new TermSpans(q);
    }

    void add(String text) {
      if (text.isEmpty()) {
        return; // A missing field counts no more than a record with nothing to compare.
      }
      texts++;
      spans.cut(text);
      for (int i = 0; i < spans.size; i++) {
        int at = 2 * table.add(spans.text, spans.starts[i], spans.ends[i]);
        if (at == pairs.length) {
          pairs = Arrays.copyOf(pairs, 2 * at);
        }
        pairs[at] += pairs[at + 1] == texts ? 0 : 1;
        pairs[at + 1] = texts;
      }
    }
  }

  /** Returns the terms end to end, with the number of texts and each term's count and length. */
  public Identity.Square saved() {
    return saved;
  }

  /** Returns the number of terms that the texts have. */
  int size() {
    return table.size();
  }

  /** Returns a term's number, or {@link TermTable#ABSENT}. */
  int find(String text, int from, int to) {
    return table.find(text, from, to);
  }

  /** Returns a term's weight. Any number from {@link #size} up is an unseen term. */
  double weight(int term) {
    return weights[Math.min(term, weights.length - 1)];
  }

  private Object readResolve() {
    return of(saved);
  }
}
