package io.sextant.internal.filter.sum;

import io.sextant.internal.filter.sum.FieldSample.ShareCost;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ways to split a radius among the fields that are worth using, from the cheapest on. A split
 * gives each field a <em>share</em>, and has it offer the rows whose value is nearer than that. A
 * row that no field offers is then at least the weighted sum of the shares away, which is the
 * split's <em>reach</em>. The shares are strict, so on whole numbers two look-ups of equal values
 * reach 2 and serve a radius of 1.
 */
final class Splits {
  /** A split is left out if one that reaches farther costs less than this many times as much. */
  private static final double LEAST_STEP = 1.03;

  /** Covers the rounding of two sums of up to 2^20 products, which may differ in order. */
  private static final double INWARD = 1 - 0x1p-30;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Split(double[] shares, double reach, double nanos) {}

  private final double[] weights;
  private final boolean[] whole;
  private List<Split> splits;

  /** What each field adds for every row, because the query lacks it, or else 0. */
  final double[] given;

  /** Combines the fields' costs into the splits that take at most {@code mostNanos}. */
  Splits(
      double[] weights,
      boolean[] whole,
      double[] given,
      List<List<ShareCost>> costs,
      double mostNanos) {
    this.weights = weights;
    this.whole = whole;
    this.given = given;
    splits = List.of(new Split(given, reach(given), 0));
    for (int field = 0; field < weights.length; field++) {
      addField(field, costs.get(field), mostNanos);
    }
  }

  private void addField(int field, List<ShareCost> costs, double mostNanos) {
    List<Split> all = new ArrayList<>(splits);
    for (Split split : splits) {
      for (ShareCost cost : costs) {
        if (split.nanos + cost.nanos() <= mostNanos) {
          double[] shares = split.shares.clone();
          shares[field] = cost.share();
          all.add(new Split(shares, reach(shares), split.nanos + cost.nanos()));
        }
      }
    }
    all.sort(Comparator.comparingDouble(Split::reach).reversed().thenComparingDouble(Split::nanos));
    List<Split> kept = new ArrayList<>();
    for (Split split : all) {
      if (kept.isEmpty() || split.nanos * LEAST_STEP < kept.getLast().nanos) {
        kept.add(split);
      }
    }
    splits = List.copyOf(kept.reversed());
  }

  /** Returns a lower bound on the sum for a row that has at least these distances in the fields. */
  double reach(double[] distances) {
    double sum = 0;
    for (int field = 0; field < weights.length; field++) {
      sum += weights[field] * distances[field];
    }
    return roundedDown(sum);
  }

  /** Allows for the rounding of a sum. The least normal number covers products that underflow. */
  static double roundedDown(double sum) {
    double bound = Math.min(sum, Double.MAX_VALUE) * INWARD - Double.MIN_NORMAL;
    return bound > 0 ? bound : 0;
  }

  /** Returns a number that any sum is within if it is {@code cutoff} or less when rounded down. */
  static double roundedUp(double cutoff) {
    return (cutoff + 4 * Double.MIN_NORMAL) * (1 + 0x1p-28);
  }

  /** Returns the cheapest split that finds all rows within {@code radius}, if there is one. */
  @Nullable Split covering(double radius) {
    for (Split split : splits) {
      if (split.reach > radius) {
        return split;
      }
    }
    return null;
  }

  /** Returns the farthest split within {@code nanos} beyond {@code reach}, or else the next one. */
  @Nullable Split affordable(double reach, double nanos) {
    Split best = covering(reach);
    for (Split split : splits) {
      if (split.reach > reach && split.nanos <= nanos) {
        best = split;
      }
    }
    return best;
  }

  /** Puts a split's shares in {@code out}, made as small as {@code radius} allows. */
  void trim(Split split, double radius, double[] out) {
    System.arraycopy(split.shares, 0, out, 0, out.length);
    // The fields that can give up any fraction go last.
    trim(radius, true, out);
    trim(radius, false, out);
  }

  private void trim(double radius, boolean wholeFields, double[] shares) {
    for (int field = 0; field < shares.length; field++) {
      double excess = reach(shares) * INWARD - radius - Double.MIN_NORMAL;
      if (excess > 0 && whole[field] == wholeFields) {
        double before = shares[field];
        double less = Math.max(given[field], before - excess / weights[field]);
        shares[field] = wholeFields ? Math.min(before, Math.ceil(less)) : less;
        if (reach(shares) <= radius) {
          shares[field] = before;
        }
      }
    }
  }
}
