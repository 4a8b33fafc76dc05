package io.sextant.internal.metric.text;

import java.util.Arrays;

/**
 * The runs of a query that may lie anywhere in a text. The query has no padded runs, since its
 * start need not meet the text's, and a text loses none of its runs.
 */
public record WholeRuns(Grams grams) implements LetterFeatures.Terms {
  /** With no more symbols than this, even a short text holds nearly all of them. */
  private static final int FEW_SYMBOLS = 6;

  private static final int LONGEST_RUN = 9;

  /** Returns the runs that suit some texts. Saved filters rely on this choice. */
  public static WholeRuns of(Texts texts) {
    return texts.alphabet().size() <= FEW_SYMBOLS ? ofBases(texts) : new WholeRuns(texts.grams());
  }

  /** Returns runs of which a text of four letters holds at most one in four. */
  public static WholeRuns ofBases(Texts texts) {
    int length = 2;
    while (length < LONGEST_RUN && 1L << (2 * length) < 4 * texts.packedLength()) {
      length++;
    }
    return new WholeRuns(new Grams(length, 4 << (2 * length)));
  }

  /** The last kind fills a text up to its size. */
  @Override
  public int kinds() {
    return grams.kinds() + 1;
  }

  /** The filter handles each size separately, so there are four for each doubling of the length. */
  @Override
  public int kept(int length) {
    int step = Math.max(1, Integer.highestOneBit(length) / 4);
    return (int) Math.min(Integer.MAX_VALUE - Long.BYTES, Math.ceilDiv(length, step) * (long) step);
  }

  @Override
  public void rename(Symbols text) {
    grams.rename(text);
    int size = kept(text.length);
    if (text.values.length < size) {
      text.values = Arrays.copyOf(text.values, size);
    }
    Arrays.fill(text.values, text.length, size, grams.kinds());
  }

  @Override
  public void read(String query, Texts texts, Symbols out) {
    texts.encode(query, out);
    grams.rename(out);
    int padded = Math.min(out.length, grams.length() - 1);
    out.length -= padded;
    System.arraycopy(out.values, padded, out.values, 0, out.length);
  }
}
