package io.sextant.internal.algebra;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Numbers that a person would choose. */
public final class RoundNumbers {
  private RoundNumbers() {}

  /** Returns the least of 1, 2 or 5 times a power of ten that reaches a positive number. */
  public static BigDecimal stepAtLeast(double least) {
    BigDecimal exact = BigDecimal.valueOf(least);
    int power = exact.precision() - exact.scale() - 1;
    double lead = exact.movePointLeft(power).doubleValue();
    return BigDecimal.valueOf(lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10, -power);
  }

  /** Returns the roundest number within {@code tolerance} of a positive {@code value}. */
  public static double near(double value, double tolerance) {
    BigDecimal exact = BigDecimal.valueOf(value);
    // It ends at the latest when the step reaches the value's last digit.
    for (int power = exact.precision() - exact.scale(); ; power--) {
      for (int lead : new int[] {5, 1}) {
        BigDecimal step = BigDecimal.valueOf(lead, -power);
        double round = exact.divide(step, 0, RoundingMode.HALF_DOWN).multiply(step).doubleValue();
        if (Math.abs(round - value) <= tolerance) {
          return round;
        }
      }
    }
  }
}
