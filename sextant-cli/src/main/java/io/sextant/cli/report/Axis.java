package io.sextant.cli.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Lays the values from {@code low} to {@code high} over a run of pixels. */
record Axis(double low, double high, double firstPixel, double lastPixel) {
  private static final double MARGIN = 0.04;
  private static final int MOST_STEPS = 7;

  static Axis covering(DoubleSummaryStatistics values, double firstPixel, double lastPixel) {
    double low = values.getCount() == 0 ? 0 : values.getMin();
    double high = values.getCount() == 0 ? 0 : values.getMax();
    double size = Math.max(Math.abs(low), Math.abs(high));
    // Values that differ only by rounding are drawn as one.
    double margin =
        high - low > Math.max(1e-9 * size, 1e-300) ? MARGIN * (high - low) : Math.max(size / 2, 1);
    return new Axis(low - margin, high + margin, firstPixel, lastPixel);
  }

  double pixel(double value) {
    return firstPixel + (value - low) / (high - low) * (lastPixel - firstPixel);
  }

  double valuesPerPixel() {
    return (high - low) / Math.abs(lastPixel - firstPixel);
  }

  /** Returns this axis at another scale, about the same middle. */
  Axis scaledTo(double valuesPerPixel) {
    double half = valuesPerPixel * Math.abs(lastPixel - firstPixel) / 2;
    double middle = (low + high) / 2;
    return new Axis(middle - half, middle + half, firstPixel, lastPixel);
  }

  /** Returns a few round values: multiples of 1, 2 or 5 times a power of ten. */
  List<BigDecimal> ticks(boolean whole) {
    double least = Math.max((high - low) / MOST_STEPS, whole ? 1 : 0);
    int power = (int) Math.floor(Math.log10(least));
    double lead = least / Math.pow(10, power);
    BigDecimal step =
        BigDecimal.valueOf(lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10, -power);
    List<BigDecimal> ticks = new ArrayList<>();
    BigDecimal tick = BigDecimal.valueOf(low).divide(step, 0, RoundingMode.CEILING).multiply(step);
    for (; tick.doubleValue() <= high && ticks.size() <= MOST_STEPS; tick = tick.add(step)) {
      ticks.add(tick);
    }
    return ticks;
  }
}
