package io.sextant.internal.metric.bits;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.bits.BitKernels;
import io.sextant.internal.metric.Sieve;
import io.sextant.metric.Bits;

/** Hamming distance on strings of one word, several to an instruction. */
record WordSieve(BitRows rows) implements Sieve<Bits> {
  private static final BitKernels KERNELS = BitKernels.select();

  @Override
  public double nanosPerRow() {
    return DistanceCosts.WORD_SIEVE;
  }

  @Override
  public void sift(Bits query, int firstRow, int count, double limit, long[] out) {
    KERNELS.near(rows.column(), firstRow * rows.rowBytes(), count, query.word(0), (int) limit, out);
  }
}
