package io.sextant.internal.metric.series;

import static io.sextant.internal.kernel.align.SeriesKernels.SPARE;

import io.sextant.internal.kernel.align.SeriesKernels;
import io.sextant.internal.metric.Bounds;
import io.sextant.internal.storage.Sequences;
import java.util.Arrays;

/**
 * DTW's lower bound. Each number of a row is paired with some number of the query in its window, so
 * it costs at least its distance from their range (Keogh and Ratanamahatana, 2005). The first and
 * last numbers are paired with the query's own (Kim, Park and Chu, 2001).
 */
record Envelopes(Alignment alignment, Sequences rows, SeriesKernels kernels)
    implements Bounds<double[]> {

  /** The envelope depends on the row's length, and this many are cached. */
  private static final int KEPT = 128;

  /** The range that each number of a row can be paired with. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  private record Envelope(int length, double[] lows, double[] highs) {}

  @Override
  public int dimensions() {
    return 4;
  }

  @Override
  public double[] coordinates(int row) {
    RowReader reader = new RowReader(rows);
    int length = reader.read(row);
    return endsAndRange(reader.values, length);
  }

  /** The ends are paired with the other's ends, and an extreme with a number within its range. */
  private static double[] endsAndRange(double[] series, int length) {
    double least = series[0];
    double most = series[0];
    for (int at = 1; at < length; at++) {
      least = Math.min(least, series[at]);
      most = Math.max(most, series[at]);
    }
    return new double[] {series[0], series[length - 1], least, most};
  }

  @Override
  public Reader<double[]> newReader() {
    return new Reader<>() {
      private final Envelope none = new Envelope(-1, new double[0], new double[0]);
      private final Envelope[] kept = new Envelope[KEPT];
      private double[] query = {};

      @Override
      public void bind(double[] query) {
        this.query = query;
        Arrays.fill(kept, none);
      }

      @Override
      public double[] coordinates() {
        return endsAndRange(query, query.length);
      }

      @Override
      public void read(int firstRow, int count, double cutoff, double[] out) {
        for (int i = 0; i < count; i++) {
          int length = rows.length(firstRow + i);
          if (kept[length % KEPT].length != length) {
            kept[length % KEPT] = envelope(query, length);
          }
          Envelope envelope = kept[length % KEPT];
          long at = rows.start(firstRow + i) * Double.BYTES;
          double squares =
              kernels.squaresOutside(
                  rows.values().column(), at, length, envelope.lows, envelope.highs);
          // No term exceeds its step's cost, so only the roundings of the two sums matter.
          out[i] = Math.sqrt(squares * (1 - (query.length + 2.0 * length) * 0x1p-51));
        }
      }
    };
  }

  private Envelope envelope(double[] query, int length) {
    return new Envelope(length, edge(query, length, -1), edge(query, length, 1));
  }

  /** Returns the top of each window, or with a sign of -1 the bottom, by Lemire's queue (2006). */
  private double[] edge(double[] query, int length, int sign) {
    int ahead = alignment.lead(query.length, length);
    int behind = alignment.lead(length, query.length);
    double[] edge = new double[length + SPARE];
    int[] queue = new int[query.length];
    int head = 0;
    int tail = 0;
    int entered = 0;
    for (int at = 0; at < length; at++) {
      for (; entered < query.length && entered <= at + ahead; entered++) {
        while (tail > head && sign * query[queue[tail - 1]] <= sign * query[entered]) {
          tail--;
        }
        queue[tail++] = entered;
      }
      while (queue[head] < at - behind) {
        head++;
      }
      edge[at] = query[queue[head]];
    }
    edge[0] = query[0];
    edge[length - 1] = query[query.length - 1];
    Arrays.fill(edge, length, edge.length, sign * Double.MAX_VALUE);
    return edge;
  }
}
