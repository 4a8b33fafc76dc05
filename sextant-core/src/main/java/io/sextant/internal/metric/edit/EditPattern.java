package io.sextant.internal.metric.edit;

import io.sextant.internal.metric.text.Symbols;

/** A query of at most 64 symbols, as the set of positions that hold each symbol. */
public final class EditPattern {
  static final int LONGEST = Long.SIZE;

  /** By symbol. Any byte is a valid index, since bytes past a text's end are looked up too. */
  final long[] masks;

  private final int[] symbols = new int[LONGEST];
  private int length;

  EditPattern(int alphabetSize) {
    masks = new long[Math.max(alphabetSize, 1 << Byte.SIZE)];
  }

  void bind(Symbols query) {
    for (int i = 0; i < length; i++) {
      masks[symbols[i]] = 0;
    }
    length = query.length;
    for (int i = 0; i < length; i++) {
      symbols[i] = query.values[i];
      masks[symbols[i]] |= 1L << i;
    }
  }
}
