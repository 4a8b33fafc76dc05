package io.sextant.quality;

import io.sextant.internal.algebra.Ranking;
import io.sextant.quality.Quality.Nearest;
import io.sextant.quality.Quality.Range;
import java.util.Arrays;

/** Adds up how queries fare when embedded distances answer them. */
final class Retrievals {
  /** Each object is compared with this many after it, which keeps the triples linear in number. */
  private static final int RIVALS = 16;

  private final int k;
  private final double radius;

  private int queries;
  private long trueHits;
  private long returned;
  private long returnedHits;
  private long nearestFound;
  private long depths;
  private long triples;
  private double triplesKept;

  Retrievals(int k, double radius) {
    this.k = k;
    this.radius = radius;
  }

  static double kthLeast(double[] distances, int k) {
    double[] sorted = distances.clone();
    Arrays.sort(sorted);
    return sorted[k - 1];
  }

  /** Takes one query's distances to the same objects, which are at least k. */
  void add(double[] truth, double[] embedded) {
    queries++;
    addRange(truth, embedded);
    // Ties stay in the sample's order, which is random.
    addNearest(truth, Ranking.of(embedded));
    addTriples(truth, embedded);
  }

  private void addRange(double[] truth, double[] embedded) {
    for (int i = 0; i < truth.length; i++) {
      boolean hit = truth[i] <= radius;
      boolean passed = embedded[i] <= radius * (1 + Deviations.ROUNDING);
      trueHits += hit ? 1 : 0;
      returned += passed ? 1 : 0;
      returnedHits += hit && passed ? 1 : 0;
    }
  }

  private void addNearest(double[] truth, int[] ranking) {
    double kth = kthLeast(truth, k);
    // A right answer has all the objects nearer than the k-th, and fills up with any that tie.
    long nearer = Arrays.stream(truth).filter(distance -> distance < kth).count();
    long tiesWanted = k - nearer;
    int found = 0;
    for (int depth = 0; found < k; depth++) {
      double distance = truth[ranking[depth]];
      if (distance < kth || (distance == kth && tiesWanted-- > 0)) {
        found++;
        nearestFound += depth < k ? 1 : 0;
      }
      depths++;
    }
  }

  private void addTriples(double[] truth, double[] embedded) {
    for (int a = 0; a < truth.length; a++) {
      for (int b = a + 1; b < Math.min(truth.length, a + 1 + RIVALS); b++) {
        if (truth[a] != truth[b]) {
          triples++;
          boolean agree = (truth[a] < truth[b]) == (embedded[a] < embedded[b]);
          triplesKept += embedded[a] == embedded[b] ? 0.5 : agree ? 1 : 0;
        }
      }
    }
  }

  Range range() {
    return new Range(
        share((double) returnedHits, returned), share((double) returnedHits, trueHits));
  }

  Nearest nearest() {
    return new Nearest((double) nearestFound / k / queries, (double) depths / queries);
  }

  double proximityPreservation() {
    return share(triplesKept, triples);
  }

  private static double share(double part, long whole) {
    return whole == 0 ? 1 : part / whole;
  }
}
