package io.sextant.internal.metric.text;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import io.sextant.metric.Fact;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** The number of positions at which two texts of one length differ. */
public record Hamming() implements BuiltIn<String> {
  @Override
  public double distance(String a, String b) {
    int[] first = Alphabet.codePoints(a);
    int[] second = Alphabet.codePoints(b);
    EqualLengths.check(second.length, first.length);
    int differences = 0;
    for (int i = 0; i < first.length; i++) {
      differences += first[i] == second[i] ? 0 : 1;
    }
    return differences;
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.TRIANGLE_INEQUALITY, Fact.WHOLE_NUMBERS, Fact.THREAD_SAFE);
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    Texts texts = EqualLengths.pack(items, workers);
    double nanos = 3 + texts.symbols().meanLength() / 6;
    return EqualLengths.store(
        texts, WordScorer::new, LetterSteps.ofMismatches(texts.alphabet()), nanos);
  }

  /** Compares as many symbols at once as fit in a 64-bit word. */
  private static final class WordScorer implements Scorer<String> {
    private final Texts texts;
    private final Column column;
    private final Symbols buffer = new Symbols();
    private final int symbolBits;
    private final int perWord;
    private final int wordBytes;
    private final long rowBytes;
    private final long[] query;

    /** The top bit of each symbol in each word of a row. */
    private final long[] tops;

    /** The other bits of the symbols in a full word. */
    private final long lows;

    WordScorer(Texts texts) {
      this.texts = texts;
      column = texts.symbols().values().column();
      int width = texts.symbols().values().width();
      int length = EqualLengths.of(texts);
      symbolBits = width * Byte.SIZE;
      perWord = Long.BYTES / width;
      wordBytes = perWord * width;
      rowBytes = (long) length * width;
      query = new long[Math.ceilDiv(length, perWord)];
      tops = new long[query.length];
      for (int i = 0; i < length; i++) {
        tops[i / perWord] |= 1L << (shift(i) + symbolBits - 1);
      }
      lows = length == 0 ? 0 : tops[0] - (tops[0] >>> (symbolBits - 1));
    }

    private int shift(int position) {
      return position % perWord * symbolBits;
    }

    @Override
    public void bind(String text) {
      texts.encode(text, buffer);
      EqualLengths.check(buffer.length, texts);
      Arrays.fill(query, 0);
      for (int i = 0; i < EqualLengths.of(texts); i++) {
        query[i / perWord] |= (long) buffer.values[i] << shift(i);
      }
    }

    @Override
    public double distance(int row, double limit) {
      long at = row * rowBytes;
      int differences = 0;
      int word = 0;
      // Short rows are not worth a branch that is hard to predict; long ones stop early.
      while (word < query.length && ((word & 7) != 0 || differences <= limit)) {
        long changed = column.getLong(at) ^ query[word];
        // The sum carries into a symbol's top bit if any of its other bits is set.
        differences += Long.bitCount((((changed & lows) + lows) | changed) & tops[word++]);
        at += wordBytes;
      }
      return differences;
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
