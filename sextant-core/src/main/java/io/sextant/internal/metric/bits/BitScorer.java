package io.sextant.internal.metric.bits;

import io.sextant.internal.metric.Scorer;
import io.sextant.metric.Bits;

/** Measures bit strings a word at a time. */
final class BitScorer implements Scorer<Bits> {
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
    int differing = 0;
    int either = 0;
    for (int i = 0; i < query.length; i++) {
      long word = rows.word(row, i);
      differing += Long.bitCount(word ^ query[i]);
      either += Long.bitCount(word | query[i]);
    }
    return metric.fromCounts(differing, either);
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
