package io.sextant.duel;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Distances between vectors, written from the Javadoc of {@code Metrics}. */
final class NaiveVectors {
  private NaiveVectors() {}

  static double chebyshev(double[] a, double[] b) {
    double greatest = 0;
    for (int i = 0; i < a.length; i++) {
      greatest = Math.max(greatest, Math.abs(a[i] - b[i]));
    }
    return greatest;
  }

  static double cubic(double[] a, double[] b) {
    double sum = inEights(a.length, i -> (a[i] - b[i]) * (a[i] - b[i]) * Math.abs(a[i] - b[i]));
    return Double.isInfinite(sum) || sum < 0x1p-900
        ? minkowski(a, b, 3)
        : StrictMath.pow(sum, 1.0 / 3);
  }

  static double minkowski(double[] a, double[] b, double p) {
    double greatest = chebyshev(a, b);
    double sum = 0;
    for (int i = 0; i < a.length && greatest > 0; i++) {
      sum += StrictMath.pow(Math.abs(a[i] - b[i]) / greatest, p);
    }
    return greatest * StrictMath.pow(sum, 1 / p);
  }

  static double cosine(double[] a, double[] b) {
    if (isExtreme(a) || isExtreme(b)) {
      return Math.min(2, squared(unit(a), unit(b), -1) / 2);
    }
    double n = Math.sqrt(dot(a, a) * dot(b, b));
    return Math.max(0, Math.min(2, (n - dot(a, b)) / n));
  }

  static double innerProduct(double[] a, double[] b) {
    return dot(a, b) == 0 ? 0 : -dot(a, b);
  }

  static double correlation(double[] a, double[] b) {
    return cosine(centred(a), centred(b));
  }

  private static double[] centred(double[] vector) {
    double[] shifted = Arrays.stream(vector).map(x -> x - vector[0]).toArray();
    double mean = Arrays.stream(shifted).reduce(0, Double::sum) / vector.length;
    return Arrays.stream(shifted).map(x -> x - mean).toArray();
  }

  static double angular(double[] a, double[] b) {
    double cosine = dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
    if (isExtreme(a) || isExtreme(b) || Math.abs(cosine) > 0.99999) {
      return angle(squared(unit(a), unit(b), -1), squared(unit(a), unit(b), 1));
    }
    return StrictMath.acos(cosine);
  }

  static double haversine(double[] a, double[] b) {
    double[] u = onSphere(a);
    double[] v = onSphere(b);
    double apart = 0;
    double fromOpposite = 0;
    for (int i = 0; i < 3; i++) {
      apart += (u[i] - v[i]) * (u[i] - v[i]);
      fromOpposite += (u[i] + v[i]) * (u[i] + v[i]);
    }
    return 6371.0088 * angle(apart, fromOpposite);
  }

  static double mahalanobis(double[] a, double[] b, double[][] covariance) {
    double[][] lower = new double[a.length][];
    for (int i = 0; i < a.length; i++) {
      lower[i] = solve(lower, Arrays.copyOf(covariance[i], i));
      double left = covariance[i][i];
      for (double entry : lower[i]) {
        left -= entry * entry;
      }
      lower[i] = Arrays.copyOf(lower[i], i + 1);
      lower[i][i] = left > 1e-10 * covariance[i][i] ? Math.sqrt(left) : 0;
    }
    return Naive.euclidean(solve(lower, a), solve(lower, b));
  }

  static double jensenShannon(double[] a, double[] b) {
    double totalA = runningSums(a)[a.length - 1];
    double totalB = runningSums(b)[a.length - 1];
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      double p = a[i] / totalA;
      double q = b[i] / totalB;
      double t = (p - q) / (p + q);
      if (Math.abs(t) < 0.125) {
        double series = 0;
        for (int divisor : new int[] {240, 182, 132, 90, 56, 30, 12, 2}) {
          series = (series + 1.0 / divisor) * (t * t);
        }
        sum += (p + q) * series;
      } else {
        sum += surprise(p, p + q) + surprise(q, p + q);
      }
    }
    return Math.sqrt(Math.min(1, sum / (2 * StrictMath.log(2))));
  }

  static double emd(double[] a, double[] b) {
    double[] x = runningSums(a);
    double[] y = runningSums(b);
    return inEights(a.length, i -> Math.abs(x[i] / x[a.length - 1] - y[i] / y[a.length - 1]));
  }

  private static double surprise(double share, double both) {
    return share == 0 ? 0 : share * StrictMath.log(2 * share / both);
  }

  private static double[] runningSums(double[] counts) {
    double[] sums = counts.clone();
    for (int i = 1; i < sums.length; i++) {
      sums[i] += sums[i - 1];
    }
    return sums;
  }

  private static double[] solve(double[][] lower, double[] right) {
    double[] x = right.clone();
    for (int i = 0; i < x.length; i++) {
      for (int k = 0; k < i; k++) {
        x[i] -= lower[i][k] * x[k];
      }
      x[i] = lower[i][i] == 0 ? 0 : x[i] / lower[i][i];
    }
    return x;
  }

  private static double[] onSphere(double[] place) {
    double[] up = cosineAndSine(place[0]);
    double[] around = cosineAndSine(place[1]);
    return new double[] {up[0] * around[0], up[0] * around[1], up[1]};
  }

  private static double[] cosineAndSine(double degrees) {
    int quarters = (int) Math.rint(degrees / 90);
    double sine = StrictMath.sin(Math.toRadians(degrees - 90 * quarters));
    double[] point = {Math.sqrt(1 - sine * sine), sine};
    for (int turn = 0; turn < quarters + 4; turn++) {
      point = new double[] {-point[1], point[0]};
    }
    return point;
  }

  private static double angle(double apart, double fromOpposite) {
    if (apart < 1.0 / 1024) {
      return Math.sqrt(apart) * (((5.0 / 7168 * apart + 3.0 / 640) * apart + 1.0 / 24) * apart + 1);
    }
    return apart <= 2
        ? 2 * StrictMath.asin(Math.sqrt(apart) / 2)
        : Math.PI - 2 * StrictMath.asin(Math.sqrt(fromOpposite) / 2);
  }

  private static boolean isExtreme(double[] a) {
    return dot(a, a) < 0x1p-500 || dot(a, a) > 0x1p500;
  }

  private static double[] unit(double[] a) {
    double greatest = Arrays.stream(a).map(Math::abs).max().orElseThrow();
    double[] scaled = IntStream.range(0, a.length).mapToDouble(i -> a[i] / greatest).toArray();
    double length = Math.sqrt(dot(scaled, scaled));
    return Arrays.stream(scaled).map(x -> x / length).toArray();
  }

  private static double squared(double[] u, double[] v, int sign) {
    return inEights(u.length, i -> (u[i] + sign * v[i]) * (u[i] + sign * v[i]));
  }

  private static double dot(double[] a, double[] b) {
    return inEights(a.length, i -> a[i] * b[i]);
  }

  private static double inEights(int length, IntToDoubleFunction term) {
    double[] s = new double[8];
    for (int i = 0; i < length; i++) {
      s[i % 8] += term.applyAsDouble(i);
    }
    return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]));
  }
}
