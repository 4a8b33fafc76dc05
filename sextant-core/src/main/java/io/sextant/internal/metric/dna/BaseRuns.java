package io.sextant.internal.metric.dna;

import io.sextant.internal.metric.text.LetterFeatures;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.metric.text.WholeRuns;
import java.util.Arrays;

/**
 * Runs of bases, where ambiguity codes may match. A query's ambiguous runs are left out. Each of a
 * row's is the one <em>wild</em> term, which the query has once for each of its runs, so a row is
 * taken to share every run that it might.
 */
public final class BaseRuns implements LetterFeatures.Terms {
  private static final int WILD = 0;

  /** Positions that lie this far apart share their terms. */
  private static final int POSITIONS = 1 << 12;

  private final int[] sets;
  private final WholeRuns sizes;
  private final int length;
  private final boolean placed;

  private BaseRuns(Texts texts, boolean placed) {
    sets = Bases.setsOf(texts.alphabet());
    sizes = WholeRuns.ofBases(texts);
    length = placed ? 1 : sizes.grams().length();
    this.placed = placed;
  }

  /** Returns runs that match wherever they lie. */
  public static BaseRuns anywhere(Texts texts) {
    return new BaseRuns(texts, false);
  }

  /** Returns single bases, which match only at the same position. */
  static BaseRuns inPlace(Texts texts) {
    return new BaseRuns(texts, true);
  }

  /** Returns the bases in a run. */
  public int length() {
    return length;
  }

  /** Returns how many runs a row lacks of a query that has so many terms. */
  public int lost(int terms, int shared) {
    return Math.max(0, terms / 2 - shared);
  }

  /** Beside the runs, there are the wild term and one that fills a row up to its size. */
  @Override
  public int kinds() {
    return 2 + (placed ? 4 * POSITIONS : 1 << (2 * length));
  }

  @Override
  public int kept(int letters) {
    return placed ? letters : sizes.kept(letters);
  }

  @Override
  public void rename(Symbols text) {
    int size = kept(text.length);
    if (text.values.length < size) {
      text.values = Arrays.copyOf(text.values, size);
    }
    for (int i = 0; i < text.length; i++) {
      text.values[i] = sets[text.values[i]];
    }
    Arrays.fill(text.values, toRuns(text), size, kinds() - 1);
  }

  @Override
  public void read(String query, Texts texts, Symbols out) {
    Bases.encode(query, out);
    int runs = toRuns(out);
    int plain = 0;
    for (int i = 0; i < runs; i++) {
      out.values[plain] = out.values[i];
      plain += out.values[i] == WILD ? 0 : 1;
    }
    out.length = 2 * plain;
    if (out.values.length < out.length) {
      out.values = Arrays.copyOf(out.values, out.length);
    }
    Arrays.fill(out.values, plain, out.length, WILD);
  }

  /** Replaces sets by the term of each whole run, and returns their number. */
  private int toRuns(Symbols text) {
    int run = 0;
    int plainSince = 0;
    for (int i = 0; i < text.length; i++) {
      int set = text.values[i];
      plainSince = Integer.bitCount(set) == 1 && set != Bases.GAP ? plainSince : i + 1;
      run = (run << 2 | (Integer.numberOfTrailingZeros(set) & 3)) & ((1 << (2 * length)) - 1);
      int first = i + 1 - length;
      if (first >= 0) {
        text.values[first] = first < plainSince ? WILD : 1 + run + (placed ? i % POSITIONS * 4 : 0);
      }
    }
    return Math.max(0, text.length + 1 - length);
  }
}
