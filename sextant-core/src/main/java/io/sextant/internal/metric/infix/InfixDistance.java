package io.sextant.internal.metric.infix;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Infixes;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.dna.BaseMasks;
import io.sextant.internal.metric.dna.BaseRuns;
import io.sextant.internal.metric.dna.Bases;
import io.sextant.internal.metric.edit.StripMasks;
import io.sextant.internal.metric.text.LetterFeatures;
import io.sextant.internal.metric.text.TextMetric;
import io.sextant.internal.metric.text.TextPair;
import io.sextant.internal.metric.text.TextStore;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.metric.text.WholeRuns;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Sequences;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The fewest edits that turn the first text into a run of the second, which may be empty.
 *
 * @param fromStart whether the run must be a prefix
 * @param iupac whether letters are codes for sets of bases, which match if they share one
 */
public record InfixDistance(boolean fromStart, boolean iupac) implements TextMetric {
  @Override
  public double distance(String a, String b) {
    return distance(a, b, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distance(String a, String b, double limit) {
    TextPair pair = iupac ? Bases.pair(a, b) : TextPair.of(a, b);
    InfixBand band =
        new InfixBand(fromStart, iupac ? new BaseMasks() : StripMasks.ofLetters(1, pair.kinds()));
    band.bind(pair.first());
    return band.distance(pair.second(), (int) limit);
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.WHOLE_NUMBERS, Fact.THREAD_SAFE);
  }

  @Override
  public Identity identity() {
    Identity plain =
        Identity.named(fromStart ? "prefix-levenshtein" : "infix-levenshtein", DataType.TEXT);
    return iupac ? plain.with("iupac", 1) : plain;
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    Texts texts = Texts.pack(items, workers);
    return storeOf(iupac ? Bases.checked(texts) : texts);
  }

  @Override
  public TextStore storeOf(Texts texts) {
    return new TextStore(
        texts,
        rows -> new InfixScorer(this, rows),
        // A prefix has the trie, which beats any count of what the whole text holds.
        rows -> fromStart ? Optional.empty() : Optional.of(features(rows)),
        null,
        rows -> new View(this, rows),
        DistanceCosts.INFIX.of(fromStart ? 0 : texts.symbols().meanLength()));
  }

  private record View(InfixDistance metric, Texts texts) implements Infixes<String> {
    @Override
    public Sequences symbols() {
      return texts.symbols();
    }

    @Override
    public int kinds() {
      return texts.alphabet().size();
    }

    @Override
    public boolean fromStart() {
      return metric.fromStart;
    }

    @Override
    public boolean ambiguous() {
      return metric.iupac;
    }

    @Override
    public Reader<String> newReader() {
      return new InfixScorer(metric, texts);
    }
  }

  /** An edit spoils at most as many of the query's runs as a run has letters. */
  private LetterFeatures features(Texts texts) {
    if (iupac) {
      BaseRuns runs = BaseRuns.anywhere(texts);
      return new LetterFeatures(
          texts, runs, (terms, _, shared) -> Math.ceilDiv(runs.lost(terms, shared), runs.length()));
    }
    WholeRuns runs = WholeRuns.of(texts);
    return new LetterFeatures(
        texts, runs, (terms, _, shared) -> Math.ceilDiv(terms - shared, runs.grams().length()));
  }
}
