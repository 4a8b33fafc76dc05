package io.sextant.internal.metric.text;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The fewest insertions, deletions and substitutions that turn one text into another. */
public record Levenshtein() implements BuiltIn<String> {
  @Override
  public double distance(String a, String b) {
    return distance(a, b, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distance(String a, String b, double limit) {
    String first = Alphabet.composed(a);
    Alphabet alphabet = new Alphabet();
    alphabet.addAll(first);
    Symbols symbols = new Symbols();
    alphabet.encode(first, symbols);
    EditPattern pattern = new EditPattern(alphabet.size());
    pattern.bind(symbols);
    alphabet.encode(Alphabet.composed(b), symbols);
    return pattern.distance(symbols, limit);
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.TRIANGLE_INEQUALITY, Fact.WHOLE_NUMBERS, Fact.THREAD_SAFE);
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    Texts texts = Texts.pack(items, workers);
    double length = texts.symbols().meanLength();
    // Short texts share vector lanes; longer ones take a step for each block of each column.
    double nanos = length <= Long.SIZE ? 8 + 1.5 * length : length * (4 + 2.5 * length / Long.SIZE);
    return new TextStore(texts, EditScorer::new, rows -> Optional.of(new Letters(rows)), nanos)
        .withKeys(rows -> new EditKeys(rows, false));
  }
}
