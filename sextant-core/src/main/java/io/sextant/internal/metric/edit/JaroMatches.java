package io.sextant.internal.metric.edit;

import io.sextant.internal.metric.text.Symbols;
import java.util.Arrays;

/**
 * Jaro's matches between a query and a text of any length, in time linear in their lengths. Each
 * letter of the text takes the first free one like it in the query, within a window. Windows only
 * move on, so a cursor for each symbol finds it.
 */
final class JaroMatches {
  private static final int NONE = Integer.MAX_VALUE;

  /** For each symbol, its first position in the query that is neither taken nor passed. */
  private final int[] cursors;

  /** For each position of the query, the next one with its symbol. */
  private int[] next = {};

  private boolean[] taken = {};
  private Symbols query = new Symbols();

  /** The text's matched symbols, in order. */
  private final Symbols matched = new Symbols();

  JaroMatches(int alphabetSize) {
    cursors = new int[alphabetSize];
    Arrays.fill(cursors, NONE);
  }

  /** Returns how far apart two letters may lie and still match. */
  static int window(int a, int b) {
    return Math.max(0, Math.max(a, b) / 2 - 1);
  }

  /** Keeps {@code symbols}, which must not change until the next call. */
  void bind(Symbols symbols) {
    query = symbols;
    if (next.length < query.length) {
      next = new int[query.length];
      taken = new boolean[query.length];
    }
  }

  /** Returns the distance to {@code text}, or a lower bound above {@code limit}. */
  double distance(Symbols text, double limit) {
    int[] symbols = query.values;
    for (int i = query.length - 1; i >= 0; i--) {
      next[i] = cursors[symbols[i]];
      cursors[symbols[i]] = i;
    }
    Arrays.fill(taken, 0, query.length, false);
    int matches = match(text);
    for (int i = 0; i < query.length; i++) {
      cursors[symbols[i]] = NONE;
    }
    int most = Math.min(JaroWinkler.LONGEST_PREFIX, Math.min(query.length, text.length));
    int differs = Arrays.mismatch(symbols, 0, most, text.values, 0, most);
    int prefix = differs < 0 ? most : differs;
    double least = JaroWinkler.least(query.length, text.length, matches, prefix);
    return least > limit
        ? least
        : JaroWinkler.of(query.length, text.length, matches, outOfOrder() / 2, prefix);
  }

  private int outOfOrder() {
    int count = 0;
    for (int i = 0, seen = 0; i < query.length; i++) {
      if (taken[i] && query.values[i] != matched.values[seen++]) {
        count++;
      }
    }
    return count;
  }

  private int match(Symbols text) {
    int window = window(query.length, text.length);
    int[] found = matched.reserve(text.length);
    int matches = 0;
    for (int j = 0; j < text.length; j++) {
      int symbol = text.values[j];
      int at = cursors[symbol];
      while (at < j - window) {
        at = next[at];
      }
      if (at - j <= window) {
        taken[at] = true;
        found[matches++] = symbol;
        at = next[at];
      }
      cursors[symbol] = at;
    }
    return matches;
  }
}
