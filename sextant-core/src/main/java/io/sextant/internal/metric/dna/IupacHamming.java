package io.sextant.internal.metric.dna;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.text.Strip;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.edit.EditScorer;
import io.sextant.internal.metric.sequence.EqualLengths;
import io.sextant.internal.metric.sequence.Hamming;
import io.sextant.internal.metric.text.LetterFeatures;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.TextMetric;
import io.sextant.internal.metric.text.TextPair;
import io.sextant.internal.metric.text.TextStore;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The number of positions at which the codes of two sequences share no base. It is no metric. */
public record IupacHamming() implements TextMetric {
  @Override
  public double distance(String a, String b) {
    TextPair pair = Bases.pair(a, b);
    EqualLengths.check(b.length(), a.length());
    int differences = 0;
    for (int i = 0; i < a.length(); i++) {
      differences += (pair.first().values[i] & pair.second().values[i]) == 0 ? 1 : 0;
    }
    return differences;
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.WHOLE_NUMBERS, Fact.THREAD_SAFE);
  }

  @Override
  public long shape(String text) {
    return text.length();
  }

  @Override
  public Identity identity() {
    return new Hamming().identity().with("iupac", 1);
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    return storeOf(Bases.checked(EqualLengths.pack(items, workers)));
  }

  @Override
  public TextStore storeOf(Texts texts) {
    BaseRuns bases = BaseRuns.inPlace(texts);
    return new TextStore(
        texts,
        MaskScorer::new,
        rows ->
            Optional.of(
                new LetterFeatures(rows, bases, (terms, _, shared) -> bases.lost(terms, shared))),
        null,
        DistanceCosts.IUPAC_HAMMING.of(texts.symbols().meanLength()));
  }

  /** Compares 64 positions at once, as a word for each base. */
  private static final class MaskScorer implements Scorer<String> {
    private final Texts texts;
    private final BaseMasks masks;
    private final Symbols buffer = new Symbols();
    private final int length;

    /** For each 64 positions and each base, those at which the query may hold it. */
    private long[] query = {};

    MaskScorer(Texts texts) {
      this.texts = texts;
      int atOnce = texts.symbols().size() < EditScorer.FEWEST_FOR_LANES ? 1 : MAX_WIDTH;
      masks = new BaseMasks(atOnce, texts.alphabet());
      length = EqualLengths.of(texts);
    }

    @Override
    public void bind(String text) {
      Bases.encode(text, buffer);
      EqualLengths.check(buffer.length, texts);
      query = new long[Math.ceilDiv(length, Strip.ROWS) * Bases.KINDS];
      for (int i = 0; i < length; i++) {
        for (int base = 0; base < Bases.KINDS; base++) {
          query[i / Strip.ROWS * Bases.KINDS + base] |= (buffer.values[i] >>> base & 1L) << i;
        }
      }
    }

    @Override
    public double distance(int row, double limit) {
      int differences = 0;
      for (int from = 0; from < length && differences <= limit; from += Strip.ROWS) {
        int count = Math.min(Strip.ROWS, length - from);
        long[] held = masks.read(texts.symbols().values(), (long) row * length + from, count);
        long matching = 0;
        for (int base = 0; base < Bases.KINDS; base++) {
          matching |= held[base] & query[from / Strip.ROWS * Bases.KINDS + base];
        }
        differences += count - Long.bitCount(matching);
      }
      return differences;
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
