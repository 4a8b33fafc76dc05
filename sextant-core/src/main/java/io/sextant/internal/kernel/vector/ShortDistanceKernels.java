package io.sextant.internal.kernel.vector;

import io.sextant.internal.storage.Column;

/** Sums rows so short that setting up a loop or a vector would take longer than their terms. */
final class ShortDistanceKernels implements DistanceKernels {
  static final DistanceKernels INSTANCE = new ShortDistanceKernels();

  /** Up to this length, each of the partial sums that are folded last has one term. */
  static final int LONGEST = 4;

  private ShortDistanceKernels() {}

  @Override
  public double sumTo(Norm norm, double[] query, Reals rows, long at, double most) {
    double first = term(norm, query, rows, at, 0);
    double second = term(norm, query, rows, at, 1);
    double third = term(norm, query, rows, at, 2);
    double fourth = term(norm, query, rows, at, 3);
    // Partial sums start at zero, which removes a negative zero.
    return norm.isMax()
        ? Math.max(Math.max(first, third), Math.max(second, fourth))
        : ((first + third) + (second + fourth)) + 0.0;
  }

  private static double term(Norm norm, double[] query, Reals rows, long at, int i) {
    return i < query.length ? norm.term(query[i], rows.get(at, i)) : 0;
  }

  @Override
  public long sumToBytes(Norm norm, byte[] query, Column rows, long at, long most) {
    return PlainDistanceKernels.sumToBytes(norm, query, 0, rows, at);
  }
}
