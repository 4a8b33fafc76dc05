package io.sextant.internal.metric.bits;

import io.sextant.internal.kernel.bits.BitKernels;
import io.sextant.internal.metric.Scorer;
import io.sextant.metric.Bits;

/** Measures bit strings by counting bits. */
final class BitScorer implements Scorer<Bits> {
  private static final BitKernels KERNELS = BitKernels.select();

  private final BitRows rows;
  private final BitMetric metric;
  private final long[] query;
  private final long[] buffer;

  BitScorer(BitRows rows, BitMetric metric) {
    this.rows = rows;
    this.metric = metric;
    query = new long[rows.words()];
    buffer = new long[rows.words()];
  }

  @Override
  public void bind(Bits bits) {
    rows.encode(bits, query);
  }

  @Override
  public double distance(int row, double limit) {
    long counts = KERNELS.differingAndEither(rows.column(), row * rows.rowBytes(), query);
    return metric.fromCounts((int) counts, (int) (counts >>> Integer.SIZE));
  }

  @Override
  public int width() {
    return MAX_WIDTH;
  }

  @Override
  public Bits get(int row) {
    return rows.get(row, buffer);
  }
}
