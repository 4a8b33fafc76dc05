package io.sextant.internal.kernel.align;

/**
 * What the steps of an alignment of two series cost. A step pairs the next points of both, or skips
 * the next point of one. These methods define the doubles; the SIMD kernels give the same.
 *
 * @param gap what ERP compares a skipped number with
 * @param penalty the fixed part of a skip, in MSM and TWED
 * @param stiffness what TWED adds to a pair for each place that its numbers lie apart
 */
public record StepCosts(CostRule rule, double gap, double penalty, double stiffness) {
  /** The recurrences. */
  public enum CostRule {
    ERP,
    MSM,
    TWED,
    DTW,
    FRECHET
  }

  /** Returns the costs of a rule that has no parameters. */
  public static StepCosts of(CostRule rule) {
    return new StepCosts(rule, 0, 0, 0);
  }

  /** Returns whether the table holds the squares of distances. */
  public boolean squared() {
    return rule == CostRule.DTW || rule == CostRule.FRECHET;
  }

  /** Returns whether an alignment may start with a skip, and so whether a series may be empty. */
  public boolean mayStartWithSkip() {
    return rule == CostRule.ERP;
  }

  /**
   * Returns a weight such that aligning two runs of numbers costs at least the difference between
   * their total weights.
   */
  public double weight(double number) {
    return rule == CostRule.ERP ? number - gap : penalty;
  }

  /** Returns the cost of a path after one more step. */
  public double extend(double path, double step) {
    return rule == CostRule.FRECHET ? Math.max(path, step) : path + step;
  }

  /** Returns the cost of pairing points, as they lie in a {@link Diagonal}. */
  public double pair(double[][] a, int i, double[][] b, int j, int placesApart) {
    if (squared()) {
      return square(a, i, b, j);
    }
    double apart = Math.abs(a[0][i] - b[0][j]);
    return rule == CostRule.TWED
        ? apart + Math.abs(a[0][i - 1] - b[0][j + 1]) + stiffness * placesApart
        : apart;
  }

  /** Returns the cost of skipping point {@code i} of one series while the other is at {@code j}. */
  public double skip(double[][] own, int i, int previous, double[][] other, int j) {
    double number = own[0][i];
    return switch (rule) {
      case ERP -> Math.abs(number - gap);
      case MSM -> overshoot(number - own[0][previous], number - other[0][j]) + penalty;
      case TWED -> Math.abs(number - own[0][previous]) + penalty;
      case DTW, FRECHET -> square(own, i, other, j);
    };
  }

  /** Returns how far a number lies outside two others, given its differences from them. */
  private static double overshoot(double first, double second) {
    return (first < 0) == (second < 0) ? Math.min(Math.abs(first), Math.abs(second)) : 0;
  }

  /** Returns the squared distance between points of series that have an array for each axis. */
  static double square(double[][] a, int i, double[][] b, int j) {
    double sum = 0;
    for (int axis = 0; axis < a.length; axis++) {
      double apart = a[axis][i] - b[axis][j];
      sum += apart * apart;
    }
    return sum;
  }
}
