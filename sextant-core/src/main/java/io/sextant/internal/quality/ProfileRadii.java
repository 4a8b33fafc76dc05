package io.sextant.internal.quality;

import io.sextant.internal.algebra.RoundNumbers;
import io.sextant.quality.Distribution;
import java.util.List;
import java.util.TreeSet;

/** Chooses the radii of a profile: round ones, at which ever more objects gain a neighbour. */
final class ProfileRadii {
  private static final double[] SHARES = {0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 0.75};

  /** Whole-number radii start at 1 and step by 1, unless distances are usually above this. */
  private static final double FEW_UNITS = 50;

  private ProfileRadii() {}

  /**
   * Returns the radii in rising order.
   *
   * @param farthest the greatest distance seen
   * @param required radii to include as they are
   */
  static double[] of(Distribution nearest, double farthest, boolean whole, List<Double> required) {
    TreeSet<Double> radii = new TreeSet<>(List.of(0.0));
    Distribution apart = nearest.between(0, Double.MAX_VALUE);
    if (apart.count() > 0) {
      // In many dimensions all nearest distances are alike, and need more digits to differ.
      double spread = apart.quantile(0.9) - apart.quantile(0);
      for (double share : SHARES) {
        double radius = apart.quantile(share);
        double round = RoundNumbers.near(radius, Math.clamp(spread / 16, radius / 200, radius / 8));
        radii.add(whole ? Math.floor(round) : round);
      }
    }
    if (whole && !(apart.quantile(0.5) > FEW_UNITS)) {
      for (int radius = 1; radius <= Math.min(3, farthest); radius++) {
        radii.add((double) radius);
      }
    }
    // A similarity's radius may lie a few last bits off the round number.
    required.forEach(own -> radii.removeIf(radius -> Math.abs(radius - own) <= 1e-12 * own));
    radii.addAll(required);
    return radii.stream().mapToDouble(Double::doubleValue).toArray();
  }
}
