package io.sextant.internal.metric.sequence;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.text.LetterKernels;
import io.sextant.internal.kernel.text.Words;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.text.Alphabet;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.TextMetric;
import io.sextant.internal.metric.text.TextStore;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** The number of positions at which two texts of one length differ. */
public record Hamming() implements TextMetric {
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
  public long shape(String text) {
    return Alphabet.codePoints(text).length;
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    return storeOf(EqualLengths.pack(items, workers));
  }

  @Override
  public Identity identity() {
    return Identity.named("hamming", DataType.TEXT);
  }

  @Override
  public TextStore storeOf(Texts texts) {
    double nanos = DistanceCosts.HAMMING.of(texts.symbols().meanLength());
    return EqualLengths.store(
        texts, ByteScorer::new, LetterSteps.ofMismatches(texts.alphabet()), nanos);
  }

  /** Compares up to 64 bytes at once, and counts the symbols in which any byte differs. */
  private static final class ByteScorer implements Scorer<String> {
    private final Texts texts;
    private final Column column;
    private final LetterKernels kernels;
    private final Symbols buffer = new Symbols();
    private final int width;
    private final int rowBytes;

    /** The bytes of as many whole symbols as one comparison takes. */
    private final int stretch;

    /** A bit for the first byte of each symbol in a stretch. */
    private final long firstBytes;

    private final byte[] query;

    ByteScorer(Texts texts) {
      this.texts = texts;
      column = texts.symbols().values().column();
      kernels = LetterKernels.select(texts.symbols().size());
      width = texts.symbols().values().width();
      rowBytes = Math.multiplyExact(EqualLengths.of(texts), width);
      stretch = Long.SIZE / width * width;
      firstBytes = LongStream.range(0, stretch / width).map(i -> 1L << (i * width)).sum();
      query = new byte[rowBytes + Long.SIZE];
    }

    @Override
    public void bind(String text) {
      texts.encode(text, buffer);
      EqualLengths.check(buffer.length, texts);
      for (int i = 0, at = 0; at < rowBytes; i++, at += width) {
        Words.set(query, at, buffer.values[i]);
      }
    }

    @Override
    public double distance(int row, double limit) {
      long start = (long) row * rowBytes;
      int differences = 0;
      int from = 0;
      for (; rowBytes - from > stretch; from += stretch) {
        differences += differences(start, from, stretch);
        if (differences > limit) {
          return differences;
        }
      }
      return rowBytes == 0 ? 0 : differences + differences(start, from, rowBytes - from);
    }

    private int differences(long start, int from, int count) {
      long bytes = kernels.differing(column, start + from, query, from, count);
      long symbols =
          width == 1 ? bytes : (bytes | bytes >>> 1 | bytes >>> (width - 1)) & firstBytes;
      return Long.bitCount(symbols & (-1L >>> -count));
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
