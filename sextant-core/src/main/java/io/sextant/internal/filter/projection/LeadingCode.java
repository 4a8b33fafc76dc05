package io.sextant.internal.filter.projection;

import io.sextant.internal.embed.Projection;

/**
 * A point's leading principal coordinates and the length that they leave out, as whole multiples of
 * one step for all points.
 *
 * <p>Two more numbers, a 1 and half the squared length, make the dot product of a row and a query
 * half their squared distance. It is summed in 16 bits, and may wrap. What is left of a number that
 * is not negative is never more than the number, so a wrapped distance is still a lower bound.
 */
final class LeadingCode {
  /** The numbers of a code beside its coordinates. */
  static final int EXTRA = 3;

  /** Half a squared distance wraps at this many squared steps. */
  static final int PERIOD = 1 << Short.SIZE;

  /** Clamping moves no two points apart, and keeps their squares exact. */
  private static final double GREATEST = 1 << 20;

  /** Adding this leaves a small whole number in a double's low bits, far quicker than a cast. */
  private static final double ROUNDER = 0x1.8p52;

  private final int axes;
  private final double inverseStep;
  private final float[] point;
  private final int[] codes;
  private long square;

  /** How far the code is from the point, in steps. */
  double error;

  LeadingCode(int axes, double step) {
    this.axes = axes;
    inverseStep = 1 / step;
    point = new float[axes + 1];
    codes = new int[axes + 1];
  }

  /** Returns the usual error of a code, in steps. */
  static double usualError(int axes) {
    // Rounding to whole steps has a variance of a twelfth.
    return Math.sqrt((axes + 1) / 12.0);
  }

  /** Returns the greatest dot product, as a signed short, of codes that are so many steps apart. */
  static int limit(double steps) {
    return (int) Math.min(PERIOD - 1, steps * steps / 2 + 1) + Short.MIN_VALUE;
  }

  void encode(Projection.Tile tile, int slot) {
    tile.copy(slot, axes, point);
    point[axes] = tile.leftOut(slot, axes);
    double errors = 0;
    long squares = 0;
    for (int i = 0; i < point.length; i++) {
      double exact = point[i] * inverseStep;
      if (Math.abs(exact) > GREATEST) {
        exact = Math.copySign(GREATEST, exact);
      }
      double rounded = exact + ROUNDER;
      int code = (int) Double.doubleToRawLongBits(rounded);
      double gap = exact - (rounded - ROUNDER);
      codes[i] = code;
      errors += gap * gap;
      squares += (long) code * code;
    }
    square = squares;
    // The margin covers the rounding of the products above.
    error = Math.sqrt(errors) + 0x1p-20;
  }

  /**
   * Writes the code of a row, at every {@code stride}th place. Its half square is rounded up and a
   * query's down, so their product is within a half of the truth, and never negative.
   */
  void writeRow(short[] out, int at, int stride) {
    for (int code : codes) {
      out[at] = (short) code;
      at += stride;
    }
    out[at] = (short) ((square + 1) / 2);
    out[at + stride] = 1;
  }

  /** Returns one of a query's numbers. They shift the product into the range of a signed short. */
  int factor(int axis) {
    return axis <= axes
        ? -codes[axis]
        : axis == axes + 1 ? 1 : (int) (square / 2) + Short.MIN_VALUE;
  }
}
