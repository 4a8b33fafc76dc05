package io.sextant.quality;

import io.sextant.internal.algebra.RoundNumbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A sample of distances. Immutable. */
public final class Distribution {
  /** The {@code count} distances that are above {@code low} and at most {@code high}. */
  public record Bin(double low, double high, int count) {}

  private final double[] sorted;

  private Distribution(double[] sorted) {
    this.sorted = sorted;
  }

  /** Copies {@code distances}, which must not be negative or NaN. */
  public static Distribution of(double... distances) {
    if (!Arrays.stream(distances).allMatch(distance -> distance >= 0)) {
      throw new IllegalArgumentException("a distance must be a number from 0 up");
    }
    return new Distribution(Arrays.stream(distances).map(Math::abs).sorted().toArray());
  }

  /** Returns the number of distances. */
  public int count() {
    return sorted.length;
  }

  /** Returns the number of distances that are at most {@code radius}. */
  public int countWithin(double radius) {
    int low = 0;
    for (int high = sorted.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] <= radius) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Returns the share of distances that are at most {@code radius}, or 0 if there are none. */
  public double shareWithin(double radius) {
    return (double) countWithin(radius) / Math.max(1, count());
  }

  /** Returns the least distance that has this share within it, or NaN if there are none. */
  public double quantile(double share) {
    return sorted.length == 0
        ? Double.NaN
        : sorted[Math.clamp((long) Math.ceil(share * sorted.length) - 1, 0, sorted.length - 1)];
  }

  /** Returns the distances that are above {@code low} and at most {@code high}. */
  public Distribution between(double low, double high) {
    int from = countWithin(low);
    return new Distribution(Arrays.copyOfRange(sorted, from, Math.max(from, countWithin(high))));
  }

  /** Returns whether every distance is a whole number. */
  public boolean isWhole() {
    return Arrays.stream(sorted).allMatch(distance -> distance == Math.rint(distance));
  }

  /**
   * Counts the distances in at most about {@code bins} bins of one round width, from the least
   * distance on. So 0 has a bin to itself. If the farthest 2% do not fit, they share a last bin
   * whose {@code high} is infinite.
   */
  public List<Bin> histogram(int bins) {
    List<Bin> histogram = new ArrayList<>();
    Distribution finite = between(-1, Double.MAX_VALUE);
    double low = Double.MAX_VALUE;
    if (finite.count() > 0) {
      Distribution apart = finite.between(0, Double.MAX_VALUE);
      double last = apart.count() > 0 ? apart.quantile(0.98) : 0;
      // The second term keeps edges apart in doubles, and gives equal distances a width.
      double width = Math.max((last - sorted[0]) / Math.max(1, bins), last / 1000);
      BigDecimal step = RoundNumbers.stepAtLeast(Math.max(width, isWhole() ? 1 : 1e-300));
      BigDecimal edge =
          BigDecimal.valueOf(sorted[0]).divide(step, 0, RoundingMode.CEILING).multiply(step);
      double farthest = finite.quantile(1);
      double end = farthest - last <= step.doubleValue() ? farthest : last;
      for (low = edge.subtract(step).doubleValue(); low < end; edge = edge.add(step)) {
        double high = edge.doubleValue();
        histogram.add(new Bin(low, high, countWithin(high) - countWithin(low)));
        low = high;
      }
    }
    if (countWithin(low) < count()) {
      histogram.add(new Bin(low, Double.POSITIVE_INFINITY, count() - countWithin(low)));
    }
    return List.copyOf(histogram);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Distribution that && Arrays.equals(sorted, that.sorted);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(sorted);
  }

  @Override
  public String toString() {
    return count() + " distances with median " + quantile(0.5);
  }
}
