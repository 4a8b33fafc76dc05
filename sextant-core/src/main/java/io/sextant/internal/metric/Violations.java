package io.sextant.internal.metric;

import io.sextant.metric.MetricViolationException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The exceptions for a distance that breaks a rule. */
public final class Violations {
  private static final String ADVICE =
      "To search exactly with a distance that is not a metric, wrap it in Metric.nonMetric(...)"
          + " or use the scan plan.";
  private static final int LONGEST_NAME = 80;

  private Violations() {}

  public static MetricViolationException notADistance(Object a, Object b, double value) {
    return new MetricViolationException(
        call(a, b, value) + ", but a distance must be a number from 0 up. Fix the function.");
  }

  public static MetricViolationException notWhole(Object a, Object b, double value) {
    return new MetricViolationException(
        call(a, b, value) + ", but the metric declares WHOLE_NUMBERS. Leave that fact out.");
  }

  public static MetricViolationException notZero(Object a, double value) {
    return new MetricViolationException(
        "an object is not at distance 0 from itself: " + call(a, a, value), ADVICE);
  }

  public static MetricViolationException asymmetry(Object a, Object b, double ab, double ba) {
    return new MetricViolationException(
        "the distance is not symmetric: " + call(a, b, ab) + " but " + call(b, a, ba), ADVICE);
  }

  public static MetricViolationException stretched(
      Object a, Object b, double distance, double bound) {
    return new MetricViolationException(
        "the embedding is not contractive: "
            + (call(a, b, distance) + ", but their coordinates are at least " + bound + " apart")
            + ". Search it with ApproximateIndex, or index by the metric alone.");
  }

  public static MetricViolationException aboveDistance(
      Object a, Object b, double distance, double bound) {
    return new MetricViolationException(
        "the lower bound exceeds the distance: "
            + (call(a, b, distance) + ", but their bound is " + number(bound))
            + ". Fix the bound, or leave it out.");
  }

  public static MetricViolationException notABound(Object a, Object b) {
    return new MetricViolationException(
        "the lower bound of " + name(a) + " and " + name(b) + " is NaN. Fix the bound.");
  }

  /** Describes a triangle in which one of the three sides is longer than the other two. */
  public static MetricViolationException triangle(
      Object a, Object b, Object c, double ab, double bc, double ac) {
    if (ab > ac && ab >= bc) {
      return triangle(a, c, b, ac, bc, ab);
    } else if (bc > ac) {
      return triangle(b, a, c, ab, ac, bc);
    }
    return new MetricViolationException(
        "the distance breaks the triangle inequality: "
            + (call(a, c, ac) + " is more than " + call(a, b, ab) + " plus " + call(b, c, bc)),
        ADVICE);
  }

  /** Describes objects whose distances to each other no Euclidean space can hold. */
  public static MetricViolationException notHilbert(List<?> objects) {
    return new MetricViolationException(
        "no points in a Euclidean space have the distances that lie between "
            + objects.stream().map(Violations::name).collect(Collectors.joining(", "))
            + ", but the metric declares EMBEDS_IN_HILBERT_SPACE. Leave that fact out.");
  }

  private static String call(Object a, Object b, double value) {
    return "d(" + name(a) + ", " + name(b) + ") = " + number(value);
  }

  private static String number(double value) {
    return value == (long) value ? Long.toString((long) value) : Double.toString(value);
  }

  private static String name(Object object) {
    String listed = Arrays.deepToString(new Object[] {object});
    String name = listed.substring(1, listed.length() - 1).replaceAll("\\R", " ");
    if (name.codePointCount(0, name.length()) > LONGEST_NAME) {
      name = name.substring(0, name.offsetByCodePoints(0, LONGEST_NAME)) + "...";
    }
    return object instanceof CharSequence ? '"' + name + '"' : name;
  }
}
