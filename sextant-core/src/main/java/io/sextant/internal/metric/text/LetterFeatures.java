package io.sextant.internal.metric.text;

import io.sextant.internal.metric.Features;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import org.jspecify.annotations.Nullable;

/**
 * A text as the set of its letters' occurrences: its first e, its second e, and so on. An edit
 * changes few of them, so texts that are near share most. On long texts, where every letter is
 * common, a run of letters takes the place of each.
 */
public final class LetterFeatures implements Features<String> {
  /** What is counted of a text: its letters, or something made of them. */
  public interface Terms {
    /** Returns the number of different terms. */
    int kinds();

    /** Replaces a text's symbols by its terms. */
    void rename(Symbols text);

    /** Returns how many terms, from the start, count for a row of the given length. */
    default int kept(int length) {
      return length;
    }

    /** Lists a query's terms. */
    default void read(String query, Texts texts, Symbols out) {
      texts.encode(query, out);
      rename(out);
    }
  }

  /** A metric's {@link Features#bound}. A row's size is the number of its kept terms. */
  public interface Bound {
    double least(int queryLength, int rowSize, int shared);
  }

  private static final int SAMPLED_ROWS = 2048;

  private final Texts texts;
  private final Terms terms;
  private final Bound bound;

  private int @Nullable [] numbering;

  public LetterFeatures(Texts texts, Terms terms, Bound bound) {
    this.texts = texts;
    this.terms = terms;
    this.bound = bound;
  }

  /**
   * Returns the feature of each term's first occurrence, and then the number of features. A term
   * has as many features as any row of a sample needs, and a last one for all later occurrences. A
   * query then counts that one several times, which can only raise a count.
   */
  private synchronized int[] firsts() {
    if (numbering != null) {
      return numbering;
    }
    int[] most = new int[terms.kinds()];
    int[] seen = new int[most.length];
    Symbols text = new Symbols();
    int rows = texts.symbols().size();
    int stride = Math.ceilDiv(rows, SAMPLED_ROWS);
    for (long row = 0; row < rows; row += stride) {
      load((int) row, text);
      for (int i = 0; i < text.length; i++) {
        int term = text.values[i];
        most[term] = Math.max(most[term], ++seen[term]);
      }
      clearCounts(text, seen);
    }
    int[] firsts = new int[most.length + 1];
    for (int term = 0; term < most.length; term++) {
      firsts[term + 1] = Math.addExact(firsts[term], most[term] + 1);
    }
    numbering = firsts;
    return firsts;
  }

  /** Saves the numbering, which a saved filter relies on and which takes rows from all over. */
  void save(Saver out) {
    out.writeInts(firsts());
  }

  synchronized void restore(Loader in) {
    int[] saved = in.readInts();
    in.require(
        saved.length == terms.kinds() + 1, "its letters' features are not those of its texts");
    numbering = saved;
  }

  private void load(int row, Symbols text) {
    terms.rename(text.load(texts.symbols(), row));
    text.length = size(row);
  }

  private static void clearCounts(Symbols text, int[] seen) {
    for (int i = 0; i < text.length; i++) {
      seen[text.values[i]] = 0;
    }
  }

  @Override
  public int count() {
    return firsts()[terms.kinds()];
  }

  @Override
  public double bound(int querySize, int rowSize, int shared) {
    return bound.least(querySize, rowSize, shared);
  }

  @Override
  public int size(int row) {
    return terms.kept(texts.symbols().length(row));
  }

  @Override
  public Reader<String> newReader() {
    return new Reader<>() {
      private final int[] firsts = firsts();

      private final int[] seen = new int[terms.kinds()];
      private final Symbols text = new Symbols();
      private final Symbols features = new Symbols();

      @Override
      public int readRow(int row) {
        load(row, text);
        return list();
      }

      @Override
      public int readQuery(String query) {
        terms.read(query, texts, text);
        return list();
      }

      @Override
      public int[] features() {
        return features.values;
      }

      private int list() {
        int[] out = features.reserve(text.length);
        for (int i = 0; i < text.length; i++) {
          int term = text.values[i];
          out[i] = Math.min(firsts[term] + seen[term]++, firsts[term + 1] - 1);
        }
        clearCounts(text, seen);
        return text.length;
      }
    };
  }
}
