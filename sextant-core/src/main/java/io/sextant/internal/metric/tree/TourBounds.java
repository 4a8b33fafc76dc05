package io.sextant.internal.metric.tree;

import io.sextant.internal.metric.Bounds;
import io.sextant.internal.metric.Scorer;

/** Lower bounds from the trees' Euler tours, so that a scan measures the likeliest trees first. */
record TourBounds(TreeStore store) implements Bounds<String> {
  @Override
  public Reader<String> newReader() {
    return new Reader<>() {
      private final TreeScorer scorer = new TreeScorer(store);
      private final int[] rows = new int[Scorer.MAX_WIDTH];
      private final double[] bounds = new double[Scorer.MAX_WIDTH];

      @Override
      public void bind(String query) {
        scorer.bind(query);
      }

      @Override
      public void read(int firstRow, int count, double cutoff, double[] out) {
        for (int done = 0; done < count; done += rows.length) {
          int now = Math.min(rows.length, count - done);
          for (int i = 0; i < now; i++) {
            rows[i] = firstRow + done + i;
          }
          scorer.bound(rows, now, cutoff, bounds);
          System.arraycopy(bounds, 0, out, done, now);
        }
      }
    };
  }
}
