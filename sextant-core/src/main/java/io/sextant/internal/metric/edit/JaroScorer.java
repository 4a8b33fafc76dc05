package io.sextant.internal.metric.edit;

import io.sextant.internal.kernel.text.EditKernels;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Sequences;
import org.jspecify.annotations.Nullable;

/**
 * Jaro-Winkler distance to packed texts. Short ones have their matches counted many at once, which
 * rules most of them out before their order is looked at.
 */
final class JaroScorer implements Scorer<String> {
  /** Longer queries fill too few lanes, and nearly all their candidates have enough matches. */
  private static final int LONGEST_FOR_LANES = 15;

  private final Texts texts;
  private final Sequences symbols;
  private final Numbers values;
  private final JaroBits bits;
  private final JaroMatches matches;
  private final Symbols query = new Symbols();
  private final Symbols buffer = new Symbols();

  /** Made at its first use, which loads the Vector API. */
  private @Nullable EditLanes lanes;

  private boolean inLanes;

  JaroScorer(Texts texts) {
    this.texts = texts;
    symbols = texts.symbols();
    values = symbols.values();
    bits = new JaroBits(values, texts.alphabet().size());
    matches = new JaroMatches(texts.alphabet().size());
  }

  @Override
  public void bind(String text) {
    texts.encode(text, query);
    if (query.length <= JaroBits.LONGEST) {
      bits.bind(query);
    } else {
      matches.bind(query);
    }
    inLanes = width() > 1 && query.length <= LONGEST_FOR_LANES;
    if (inLanes) {
      lanes = lanes == null ? new EditLanes(texts) : lanes;
      lanes.bind(query);
    }
  }

  @Override
  public int width() {
    return symbols.size() < EditScorer.FEWEST_FOR_LANES ? 1 : EditKernels.TEXTS;
  }

  @Override
  public void distances(int[] rows, int count, double limit, double[] out) {
    EditLanes shortTexts = inLanes ? lanes : null;
    // Until the last loop, the output holds the most matches that each text can have.
    for (int i = 0; i < count; i++) {
      int length = symbols.length(rows[i]);
      out[i] = Math.min(query.length, length);
      if (shortTexts != null && length > 0 && length <= EditLanes.LONGEST_TEXT) {
        shortTexts.add(symbols.start(rows[i]), length, i);
      }
    }
    if (shortTexts != null) {
      shortTexts.flushMatches(out);
    }
    for (int i = 0; i < count; i++) {
      out[i] = distance(rows[i], (int) out[i], limit);
    }
  }

  @Override
  public double distance(int row, double limit) {
    return distance(row, Math.min(query.length, symbols.length(row)), limit);
  }

  private double distance(int row, int mostMatches, double limit) {
    long start = symbols.start(row);
    int prefix = 0;
    while (prefix < Math.min(mostMatches, JaroWinkler.LONGEST_PREFIX)
        && values.get(start + prefix) == query.values[prefix]) {
      prefix++;
    }
    double least = JaroWinkler.least(query.length, symbols.length(row), mostMatches, prefix);
    if (least > limit) {
      return least;
    }
    return query.length <= JaroBits.LONGEST
        ? bits.distance(start, symbols.length(row), prefix, limit)
        : matches.distance(buffer.load(symbols, row), limit);
  }

  @Override
  public String get(int row) {
    return texts.get(row, buffer);
  }
}
