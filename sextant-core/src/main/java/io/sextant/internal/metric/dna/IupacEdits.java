package io.sextant.internal.metric.dna;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.text.EditRule;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.edit.EditBand;
import io.sextant.internal.metric.edit.EditDistance;
import io.sextant.internal.metric.edit.EditScorer;
import io.sextant.internal.metric.edit.NormalizedLevenshtein;
import io.sextant.internal.metric.text.LetterFeatures;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.TextMetric;
import io.sextant.internal.metric.text.TextPair;
import io.sextant.internal.metric.text.TextStore;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Sequences;
import io.sextant.metric.Fact;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An edit distance in which two codes match if they share a base. It is no metric: A and C are both
 * at 0 from N.
 *
 * @param normalized whether the edits are divided by the longer length
 */
public record IupacEdits(EditRule rule, boolean normalized) implements TextMetric {
  @Override
  public double distance(String a, String b) {
    return distance(a, b, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distance(String a, String b, double limit) {
    TextPair pair = Bases.pair(a, b);
    EditBand band = new EditBand(rule, new BaseMasks());
    band.bind(pair.first());
    int divisor = divisor(a.length(), b.length());
    return (double) band.distance(pair.second(), edits(limit, divisor)) / divisor;
  }

  private int divisor(int length, int other) {
    return normalized ? Math.max(1, Math.max(length, other)) : 1;
  }

  /** Returns enough edits for a limit, however their product rounds. */
  private int edits(double limit, int divisor) {
    return (int) (normalized ? limit * divisor + 1 : limit);
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(normalized ? Fact.HAS_SIMILARITY : Fact.WHOLE_NUMBERS, Fact.THREAD_SAFE);
  }

  @Override
  public Identity identity() {
    TextMetric plain = normalized ? new NormalizedLevenshtein() : new EditDistance(rule);
    return plain.identity().with("iupac", 1);
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    return storeOf(Bases.checked(Texts.pack(items, workers)));
  }

  @Override
  public TextStore storeOf(Texts texts) {
    return new TextStore(
        texts,
        BandScorer::new,
        rows -> Optional.of(features(rows)),
        null,
        DistanceCosts.edits(texts.symbols().meanLength()));
  }

  private LetterFeatures features(Texts texts) {
    BaseRuns runs = BaseRuns.anywhere(texts);
    int spoiledByOne = runs.length() + (rule.swaps() ? 1 : 0);
    return new LetterFeatures(
        texts,
        runs,
        (terms, size, shared) -> {
          double edits = Math.ceilDiv(runs.lost(terms, shared), spoiledByOne);
          // The query is longer than the row by at most the edits.
          return normalized ? edits / Math.max(1, size + edits) : edits;
        });
  }

  private final class BandScorer implements Scorer<String> {
    private final Texts texts;
    private final Sequences symbols;
    private final EditBand band;
    private final Symbols query = new Symbols();
    private final Symbols buffer = new Symbols();

    BandScorer(Texts texts) {
      this.texts = texts;
      symbols = texts.symbols();
      int atOnce = symbols.size() < EditScorer.FEWEST_FOR_LANES ? 1 : MAX_WIDTH;
      band = new EditBand(rule, new BaseMasks(atOnce, texts.alphabet()));
    }

    @Override
    public void bind(String text) {
      Bases.encode(text, query);
      band.bind(query);
    }

    @Override
    public double distance(int row, double limit) {
      int divisor = divisor(query.length, symbols.length(row));
      return (double) band.distance(buffer.load(symbols, row), edits(limit, divisor)) / divisor;
    }

    @Override
    public void distances(int[] rows, int count, double limit, double[] out) {
      for (int i = 0; i < count; i++) {
        int length = symbols.length(rows[i]);
        int edits = edits(limit, divisor(query.length, length));
        if (band.add(symbols.start(rows[i]), length, edits, i) || i == count - 1) {
          band.flush(symbols.values(), out);
        }
      }
      for (int i = 0; normalized && i < count; i++) {
        out[i] /= divisor(query.length, symbols.length(rows[i]));
      }
    }

    @Override
    public int width() {
      return MAX_WIDTH;
    }

    @Override
    public String get(int row) {
      return texts.get(row, buffer);
    }
  }
}
