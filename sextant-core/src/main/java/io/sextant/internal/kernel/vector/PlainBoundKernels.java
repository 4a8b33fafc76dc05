package io.sextant.internal.kernel.vector;

final class PlainBoundKernels implements BoundKernels {
  static final BoundKernels INSTANCE = new PlainBoundKernels();

  /** The low 52 bits of this plus a number below it are that number, with 12 bits whole. */
  static final double FIXED = 0x1p12;

  static final long FIXED_BITS = Double.doubleToRawLongBits(FIXED);
  static final int WHOLE_BITS = 12;
  static final double BIAS = 1023;

  /** Leaves room to add up a vector's terms. */
  static final double TOP_EXPONENT = 2000;

  /** The weights of k = 5 to 15, and of k = 16 to 75, rounded down. */
  static final double EIGHTH = 0.084;

  static final double THIRTY_SECOND = 0.026;

  private PlainBoundKernels() {}

  @Override
  public double powers(double p, double[] query, Reals rows, long at, double scale, double most) {
    return powers(p, query, 0, rows, at, scale);
  }

  static double powers(double p, double[] query, int from, Reals rows, long at, double scale) {
    double sum = 0;
    for (int i = from; i < query.length; i++) {
      long bits = Double.doubleToRawLongBits(Math.abs((query[i] - rows.get(at, i)) * scale));
      double log = Double.longBitsToDouble(bits >>> WHOLE_BITS | FIXED_BITS) - (FIXED + BIAS);
      double exponent = Math.clamp(log * p + BIAS, 0, TOP_EXPONENT);
      sum += Double.longBitsToDouble(Double.doubleToRawLongBits(exponent + FIXED) << WHOLE_BITS);
    }
    return sum;
  }

  @Override
  public double divergence(double[] query, Reals rows, long at, double scale, double most) {
    return divergence(query, 0, rows, at, scale);
  }

  static double divergence(double[] query, int from, Reals rows, long at, double scale) {
    double sum = 0;
    for (int i = from; i < query.length; i++) {
      double share = rows.get(at, i) * scale;
      double both = query[i] + share;
      double ratio = (query[i] - share) / (both + Double.MIN_NORMAL);
      double s = ratio * ratio;
      double s2 = s * s;
      double s8 = (s2 * s2) * (s2 * s2);
      double s32 = (s8 * s8) * (s8 * s8);
      double first = s + s2 * (1.0 / 6 + s * (1.0 / 15 + s * (1.0 / 28)));
      sum += both * (first + (EIGHTH * s8 + THIRTY_SECOND * s32));
    }
    return sum;
  }
}
