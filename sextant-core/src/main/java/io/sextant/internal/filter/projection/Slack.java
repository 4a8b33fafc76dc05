package io.sextant.internal.filter.projection;

import io.sextant.internal.embed.Projection;

/** Converts between true distances from one query and distances between codes, rounding outward. */
final class Slack {
  /** Covers the sums in float, and the rounding of the true distance. */
  static final double SUM_ERROR = 0x1p-16;

  /** Covers underflow, in floats and in the true distance, for codes of a length of about 1. */
  private static final double UNDERFLOW = 1e-15;

  /** Beyond any distance between codes, and with a square that is a float. */
  private static final double FARTHEST = 1e18;

  private final Projection projection;

  /** A code distance is at most {@code distance * stretch + slack}. */
  final double stretch;

  private double slack;

  Slack(Projection projection) {
    this.projection = projection;
    stretch = projection.scale() * (1 + projection.error());
  }

  /** Starts on a query of this scaled length, whose code is off by a further {@code error}. */
  void start(double length, double error) {
    // A row is no longer than the query plus their distance, so the query's length bounds the error
    // of both codes, and an outlier among the rows costs nothing.
    slack = 2 * projection.error() * length + UNDERFLOW + error;
  }

  /** Returns the greatest computed code distance of a row within {@code cutoff}. */
  float reach(double cutoff) {
    return (float) Math.min(FARTHEST, (cutoff * stretch + slack) * (1 + SUM_ERROR));
  }

  /** Returns the least distance of a row at a computed code distance, with that row's error. */
  double bound(double codeDistance, double error) {
    return (codeDistance * (1 - SUM_ERROR) - error - slack) / stretch;
  }
}
