package io.sextant.internal.metric.edit;

import io.sextant.internal.kernel.text.EditKernels;
import io.sextant.internal.kernel.text.JaroKernels;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Sequences;
import org.jspecify.annotations.Nullable;

/**
 * Jaro-Winkler distance to packed texts, a few to a vector. A short query fits many more in a
 * vector if it only counts their matches, which rules most out before their order is looked at.
 */
final class JaroScorer implements Scorer<String> {
  /** Longer queries fill too few lanes, and nearly all their candidates have enough matches. */
  private static final int LONGEST_FOR_COUNTS = 15;

  /** Fewer texts leave too many lanes empty. */
  private static final int FEWEST_AT_ONCE = 3;

  private final Texts texts;
  private final Sequences symbols;
  private final Numbers values;
  private final JaroBits bits;
  private final JaroMatches matches;
  private final Symbols query = new Symbols();
  private final Symbols buffer = new Symbols();

  // Each is made at its first use, which loads the Vector API.
  private @Nullable EditLanes counter;
  private @Nullable JaroLanes lanes;
  private boolean lanesBound;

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
    lanesBound = false;
  }

  private EditLanes counter() {
    counter = counter == null ? new EditLanes(texts) : counter;
    if (!lanesBound) {
      counter.bind(query);
      lanesBound = true;
    }
    return counter;
  }

  private JaroLanes lanes() {
    lanes = lanes == null ? new JaroLanes(values, texts.alphabet().size()) : lanes;
    if (!lanesBound) {
      lanes.bind(query);
      lanesBound = true;
    }
    return lanes;
  }

  @Override
  public int width() {
    return symbols.size() < EditScorer.FEWEST_FOR_LANES ? 1 : EditKernels.TEXTS;
  }

  @Override
  public void distances(int[] rows, int count, double limit, double[] out) {
    if (count >= FEWEST_AT_ONCE && query.length <= LONGEST_FOR_COUNTS) {
      countFirst(rows, count, limit, out);
    } else if (count >= FEWEST_AT_ONCE && fitsLanes()) {
      measureInLanes(rows, count, limit, out);
    } else {
      for (int i = 0; i < count; i++) {
        out[i] = distance(rows[i], limit);
      }
    }
  }

  private boolean fitsLanes() {
    return query.length <= JaroLanes.LONGEST
        && values.width() <= Short.BYTES
        && JaroKernels.available();
  }

  private void countFirst(int[] rows, int count, double limit, double[] out) {
    EditLanes shortTexts = counter();
    // Until the last loop, the output holds the most matches that each text can have.
    for (int i = 0; i < count; i++) {
      int length = symbols.length(rows[i]);
      out[i] = Math.min(query.length, length);
      if (length > 0 && length <= EditLanes.LONGEST_TEXT) {
        shortTexts.add(symbols.start(rows[i]), length, i);
      }
    }
    shortTexts.flushMatches(out);
    for (int i = 0; i < count; i++) {
      out[i] = distance(rows[i], (int) out[i], limit);
    }
  }

  private void measureInLanes(int[] rows, int count, double limit, double[] out) {
    JaroLanes some = lanes();
    for (int i = 0; i < count; i++) {
      int length = symbols.length(rows[i]);
      if (length > JaroLanes.LONGEST) {
        out[i] = distance(rows[i], limit);
      } else if (some.add(symbols.start(rows[i]), length, i)) {
        some.flush(out);
      }
    }
    if (!some.isEmpty()) {
      some.flush(out);
    }
  }

  @Override
  public double distance(int row, double limit) {
    return distance(row, query.length, limit);
  }

  private double distance(int row, int matchLimit, double limit) {
    long start = symbols.start(row);
    int length = symbols.length(row);
    int mostMatches = Math.min(matchLimit, length);
    int prefix = 0;
    while (prefix < Math.min(mostMatches, JaroWinkler.LONGEST_PREFIX)
        && values.get(start + prefix) == query.values[prefix]) {
      prefix++;
    }
    double least = JaroWinkler.least(query.length, length, mostMatches, prefix);
    if (least > limit) {
      return least;
    }
    return query.length <= JaroBits.LONGEST
        ? bits.distance(start, length, prefix, limit)
        : matches.distance(buffer.load(symbols, row), limit);
  }

  @Override
  public String get(int row) {
    return texts.get(row, buffer);
  }
}
