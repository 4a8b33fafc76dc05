package io.sextant.internal.kernel.vector;

import io.sextant.internal.storage.Column;
import java.util.function.IntToDoubleFunction;

public final class PlainDistanceKernels implements DistanceKernels {
  public static final DistanceKernels INSTANCE = new PlainDistanceKernels();

  private PlainDistanceKernels() {}

  static double sum(Norm norm, double[] a, double[] b) {
    return sum(norm, a, i -> b[i]);
  }

  @Override
  public double sumTo(Norm norm, double[] query, Reals rows, long at, double most) {
    return sum(norm, query, i -> rows.get(at, i));
  }

  @Override
  public long sumToBytes(Norm norm, byte[] query, Column rows, long at, long most) {
    return sumToBytes(norm, query, 0, rows, at);
  }

  static long sumToBytes(Norm norm, byte[] query, int from, Column rows, long at) {
    long sum = 0;
    for (int i = from; i < query.length; i++) {
      long gap = Math.abs(query[i] - rows.getByte(at + i));
      sum = norm.isMax() ? Math.max(sum, gap) : sum + (norm.power() == 1 ? gap : gap * gap);
    }
    return sum;
  }

  static double greatestGap(double[] a, IntToDoubleFunction b, int from) {
    double greatest = 0;
    for (int i = from; i < a.length; i++) {
      double gap = Math.abs(a[i] - b.applyAsDouble(i));
      greatest = gap > greatest ? gap : greatest;
    }
    return greatest;
  }

  private static double sum(Norm norm, double[] a, IntToDoubleFunction b) {
    if (norm.isMax()) {
      return greatestGap(a, b, 0);
    }
    double even =
        (partial(norm, a, b, 0) + partial(norm, a, b, 4))
            + (partial(norm, a, b, 2) + partial(norm, a, b, 6));
    double odd =
        (partial(norm, a, b, 1) + partial(norm, a, b, 5))
            + (partial(norm, a, b, 3) + partial(norm, a, b, 7));
    return even + odd;
  }

  private static double partial(Norm norm, double[] a, IntToDoubleFunction b, int first) {
    double sum = 0;
    for (int i = first; i < a.length; i += SUMS) {
      sum += norm.term(a[i], b.applyAsDouble(i));
    }
    return sum;
  }
}
