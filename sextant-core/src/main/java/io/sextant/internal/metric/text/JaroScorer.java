package io.sextant.internal.metric.text;

import io.sextant.internal.metric.Scorer;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Sequences;

/** Jaro-Winkler distance to packed texts. Where both fit a word, a match takes no branch. */
final class JaroScorer implements Scorer<String> {
  private final Texts texts;
  private final Sequences symbols;
  private final Numbers values;
  private final EditPattern pattern;
  private final JaroMatches anyLength;
  private final Symbols query = new Symbols();
  private final Symbols buffer = new Symbols();
  private final long[] firsts = new long[MAX_WIDTH];

  JaroScorer(Texts texts) {
    this.texts = texts;
    symbols = texts.symbols();
    values = symbols.values();
    pattern = new EditPattern(texts.alphabet().size());
    anyLength = new JaroMatches(texts.alphabet().size());
  }

  @Override
  public void bind(String text) {
    texts.encode(text, query);
    anyLength.bind(query);
    if (query.length <= EditPattern.LONGEST) {
      pattern.bind(query);
    }
  }

  @Override
  public int width() {
    return MAX_WIDTH;
  }

  @Override
  public void distances(int[] rows, int count, double limit, double[] out) {
    // A short loop goes first, so that the cache misses overlap.
    for (int i = 0; i < count; i++) {
      firsts[i] = values.get(symbols.start(rows[i]));
    }
    Scorer.super.distances(rows, count, limit, out);
  }

  @Override
  public double distance(int row, double limit) {
    int length = symbols.length(row);
    long start = symbols.start(row);
    int shorter = Math.min(query.length, length);
    int prefix = 0;
    while (prefix < Math.min(shorter, JaroWinkler.LONGEST_PREFIX)
        && values.get(start + prefix) == query.values[prefix]) {
      prefix++;
    }
    double least = JaroWinkler.least(query.length, length, shorter, prefix);
    if (least > limit) {
      return least;
    }
    return Math.max(query.length, length) <= EditPattern.LONGEST
        ? withinWords(start, length, prefix, limit)
        : anyLength.distance(buffer.load(symbols, row), limit);
  }

  private double withinWords(long start, int length, int prefix, double limit) {
    long[] masks = pattern.masks;
    int window = JaroMatches.window(query.length, length);
    long near = EditPattern.lowest(window + 1);
    long taken = 0;
    long matched = 0;
    int bits = values.width() * Byte.SIZE;
    int perWord = Long.BYTES / values.width();
    for (int from = 0; from < length; from += perWord) {
      long word = values.column().getLong((start + from) * values.width());
      for (int j = from; j < Math.min(length, from + perWord); j++, word >>>= bits) {
        long free = masks[(int) (word & values.mask())] & near & ~taken;
        taken |= free & -free;
        matched |= ((free | -free) >>> 63) << j;
        near = (near << 1) | ((j - window) >>> 31);
      }
    }
    int matches = Long.bitCount(taken);
    double least = JaroWinkler.least(query.length, length, matches, prefix);
    if (least > limit) {
      return least;
    }
    int inOrder = 0;
    for (; matched != 0; matched &= matched - 1, taken &= taken - 1) {
      long mask = masks[(int) values.get(start + Long.numberOfTrailingZeros(matched))];
      inOrder += Long.bitCount(mask & taken & -taken);
    }
    return JaroWinkler.of(query.length, length, matches, (matches - inOrder) / 2, prefix);
  }

  @Override
  public String get(int row) {
    return texts.get(row, buffer);
  }
}
