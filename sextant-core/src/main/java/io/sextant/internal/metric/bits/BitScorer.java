package io.sextant.internal.metric.bits;

import io.sextant.internal.kernel.bits.BitKernels;
import io.sextant.internal.metric.Scorer;
import io.sextant.metric.Bits;

/** Measures bit strings by counting bits. */
final class BitScorer implements Scorer<Bits> {
  private static final BitKernels KERNELS = BitKernels.select();

  private final BitRows rows;
  private final BitDistance metric;
  private final long[] query;
  private final long[] buffer;
  private int querySize;

  BitScorer(BitRows rows, BitDistance metric) {
    this.rows = rows;
    this.metric = metric;
    query = new long[rows.words()];
    buffer = new long[rows.words()];
  }

  @Override
  public void bind(Bits bits) {
    rows.encode(bits, query);
    countQuery();
  }

  @Override
  public void bindRow(int row) {
    rows.column().read(row * rows.rowBytes(), query, query.length);
    countQuery();
  }

  private void countQuery() {
    querySize = 0;
    for (long word : query) {
      querySize += Long.bitCount(word);
    }
  }

  @Override
  public double distance(int row, double limit) {
    long counts = KERNELS.differingAndEither(rows.column(), row * rows.rowBytes(), query);
    int either = (int) (counts >>> Integer.SIZE);
    int shared = either - (int) counts;
    return metric.fromSizes(querySize, either + shared - querySize, shared);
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
