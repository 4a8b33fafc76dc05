package io.sextant.internal.metric.edit;

import io.sextant.internal.kernel.text.Strip;
import io.sextant.internal.kernel.text.StripKernels;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.storage.Numbers;

/** Masks under which a symbol matches itself alone. No step takes time by the alphabet's size. */
final class LetterMasks extends StripMasks {
  /** The entries that {@link #clear} has to empty. */
  private final int[] marked;

  private int markedCount;

  /** The query's different symbols, up to one more than are worth looking for one by one. */
  private final int[] kinds;

  private int kindCount;
  private final Symbols buffer = new Symbols();

  LetterMasks(StripKernels kernels, int alphabetSize) {
    super(kernels, alphabetSize);
    marked = new int[Strip.ROWS * lanes];
    kinds = new int[kernels.fewSymbols() + 1];
  }

  @Override
  protected void bind(Symbols query) {
    kindCount = 0;
    // The masks are empty between strips, so they can note what has been seen.
    for (int i = 0; i < query.length && kindCount < kinds.length; i++) {
      int entry = query.values[i] * lanes;
      if (strip.masks[entry] == 0) {
        strip.masks[entry] = 1;
        marked[markedCount++] = entry;
        kinds[kindCount++] = query.values[i];
      }
    }
    clear();
  }

  @Override
  public void mark(int lane, Numbers symbols, long from, int count) {
    if (symbols.width() == 1 && kindCount < kinds.length) {
      kernels.find(symbols.column(), from, kinds, kindCount, strip, lane);
      for (int i = 0; i < kindCount; i++) {
        marked[markedCount++] = kinds[i] * lanes + lane;
      }
    } else {
      symbols.read(from, count, buffer.reserve(count));
      mark(lane, buffer.values, 0, count);
    }
  }

  @Override
  public void mark(int lane, int[] symbols, int from, int count) {
    for (int row = 0; row < count; row++) {
      int entry = symbols[from + row] * lanes + lane;
      strip.masks[entry] |= 1L << row;
      marked[markedCount + row] = entry;
    }
    markedCount += count;
  }

  @Override
  public void clear() {
    for (int i = 0; i < markedCount; i++) {
      strip.masks[marked[i]] = 0;
    }
    markedCount = 0;
  }
}
