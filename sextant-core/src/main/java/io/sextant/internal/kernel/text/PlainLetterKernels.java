package io.sextant.internal.kernel.text;

import io.sextant.internal.storage.Column;

final class PlainLetterKernels implements LetterKernels {
  static final LetterKernels INSTANCE = new PlainLetterKernels();

  private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

  /** Moves the top bit of each byte into the top byte. */
  private static final long GATHER = 0x0002040810204081L;

  private PlainLetterKernels() {}

  @Override
  public long differing(Column rows, long at, byte[] query, int from, int count) {
    long differing = 0;
    for (int i = 0; i < count; i += Long.BYTES) {
      long changed = rows.getLong(at + i) ^ Words.get(query, from + i);
      // The sum carries into a byte's top bit if any of its other bits is set.
      long tops = (((changed & LOW_BITS) + LOW_BITS) | changed) & ~LOW_BITS;
      differing |= (tops * GATHER) >>> (Long.SIZE - Byte.SIZE) << i;
    }
    return differing;
  }

  @Override
  public void addCosts(int[] letters, int count, byte[] tables, int at, int[] sums) {
    for (int row = 0; row < count; row++) {
      for (int i = 0; i < LETTERS; i++) {
        int letter = (letters[row] >>> (i * Byte.SIZE)) & 0xFF;
        sums[row] += Byte.toUnsignedInt(tables[at + i * TABLE + letter]);
      }
    }
  }
}
