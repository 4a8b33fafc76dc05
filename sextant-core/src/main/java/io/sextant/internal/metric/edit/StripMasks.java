package io.sextant.internal.metric.edit;

import io.sextant.internal.kernel.text.Strip;
import io.sextant.internal.kernel.text.StripKernels;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.storage.Numbers;

/** Owns a strip, and notes in its masks which letters of the texts match each of the query's. */
public abstract class StripMasks {
  public final StripKernels kernels;
  public final int lanes;
  public final Strip strip;

  protected StripMasks(StripKernels kernels, int symbols) {
    this.kernels = kernels;
    lanes = kernels.lanes();
    strip = new Strip(symbols, lanes);
  }

  /** Returns masks for so many texts at a time, under which a symbol matches only itself. */
  public static StripMasks ofLetters(int texts, int alphabetSize) {
    return new LetterMasks(StripKernels.select(texts), alphabetSize);
  }

  /** Gives the strip a column for each of the query's symbols. */
  public final void setColumns(Symbols query) {
    if (strip.columns.length <= query.length) {
      strip.columns = new int[query.length + 1];
      strip.cells = new long[Math.multiplyExact(query.length + 1, lanes)];
    }
    for (int i = 0; i < query.length; i++) {
      strip.columns[i + 1] = query.values[i] * lanes;
    }
    bind(query);
  }

  /** Notes which symbols the query has. */
  protected abstract void bind(Symbols query);

  /** Marks {@code count} packed symbols. Rows past those may be marked in any way. */
  public abstract void mark(int lane, Numbers symbols, long from, int count);

  /** Marks {@code count} symbols of an array. */
  public abstract void mark(int lane, int[] symbols, int from, int count);

  /** Makes the masks ready for the next strip. */
  public abstract void clear();
}
