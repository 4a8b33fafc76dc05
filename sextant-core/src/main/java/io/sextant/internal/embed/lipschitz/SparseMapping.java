package io.sextant.internal.embed.lipschitz;

import io.sextant.internal.embed.Lp;
import io.sextant.internal.embed.Mapping;
import io.sextant.internal.embed.ReferenceDistances;
import io.sextant.metric.Fact;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;

/**
 * A Lipschitz embedding that measures only some members of each set: those that the coordinates so
 * far put nearest to the object (Hjaltason and Samet, 2003, sections 3.2 and 3.3).
 */
public final class SparseMapping implements Mapping {
  /** Only this many leading axes rank the members, so that the work is linear in the axes. */
  static final int GUIDING_AXES = 64;

  /** What a distance computed in float may be off by, as a share of it. */
  private static final double ROUNDING = 0x1p-20;

  /**
   * How a coordinate is found.
   *
   * @param measured the members of each set to measure, or 0 for as many as the true distance takes
   * @param rounding the relative error to allow for in a lower bound
   */
  public record AxisRule(int measured, Lp norm, double rounding) {
    /** The original: an upper bound on the distance to each set, and unscaled coordinates. */
    public static AxisRule upperBound(int measured) {
      return new AxisRule(measured, Lp.EUCLIDEAN, 0);
    }

    /** The contractive variant: the true distance to each set, over k^(1/p). */
    public static AxisRule exact(Lp norm, Set<Fact> facts) {
      return new AxisRule(0, norm, facts.contains(Fact.WHOLE_NUMBERS) ? 0 : ROUNDING);
    }

    boolean isExact() {
      return measured == 0;
    }

    double divisor(int axes) {
      return isExact() ? norm.diagonal(axes) : 1;
    }
  }

  private final AxisRule rule;
  private final int[][] sets;
  private final int largestSet;
  private final double divisor;

  /** For each guiding axis, each reference's unscaled coordinate. */
  private final double[][] columns;

  /** The columns again, by set, axis and member, so that ranking a set reads them in order. */
  private final double[][][] guides;

  SparseMapping(AxisRule rule, int[][] sets, double[][] columns) {
    this.rule = rule;
    this.sets = sets;
    this.columns = columns;
    largestSet = Arrays.stream(sets).mapToInt(set -> set.length).max().orElse(0);
    divisor = rule.divisor(sets.length);
    guides = new double[sets.length][][];
    Arrays.setAll(guides, axis -> guide(sets[axis], columns, axis));
  }

  /** Returns the coordinates that a set's members have on the guiding axes before {@code axis}. */
  static double[][] guide(int[] set, double[][] columns, int axis) {
    return Arrays.stream(columns, 0, Math.min(axis, columns.length))
        .map(column -> Arrays.stream(set).mapToDouble(member -> column[member]).toArray())
        .toArray(double[][]::new);
  }

  public static SparseMapping restore(double[][] state) {
    double[] head = state[0];
    int end = 1 + (int) head[0];
    return new SparseMapping(
        new AxisRule((int) head[1], new Lp(head[2]), head[3]),
        ReferenceSets.fromState(state, 1, end),
        Arrays.copyOfRange(state, end, state.length));
  }

  @Override
  public double[][] state() {
    List<double[]> rows = new ArrayList<>();
    rows.add(new double[] {sets.length, rule.measured(), rule.norm().p(), rule.rounding()});
    rows.addAll(ReferenceSets.toState(sets));
    rows.addAll(Arrays.asList(columns));
    return rows.toArray(double[][]::new);
  }

  @Override
  public int dimensions() {
    return sets.length;
  }

  @Override
  public void map(ReferenceDistances<?> object, double[] out) {
    Finder finder = new Finder(rule, largestSet);
    IntToDoubleFunction distances = object::to;
    for (int axis = 0; axis < sets.length; axis++) {
      out[axis] = finder.coordinate(distances, out, sets[axis], guides[axis]);
    }
    for (int axis = 0; axis < sets.length; axis++) {
      out[axis] /= divisor;
    }
  }

  @Override
  public double distance(double[] a, double[] b) {
    return rule.norm().distance(a, b);
  }

  @Override
  public boolean isContractive(Set<Fact> facts) {
    return rule.isExact() && facts.contains(Fact.TRIANGLE_INEQUALITY);
  }

  /** Finds one coordinate at a time, on one thread. Fitting and transforming both use it. */
  static final class Finder {
    private final AxisRule rule;
    private final double[] gaps;

    /** A gap's bits as a float, above the member's place. They sort as the gaps do. */
    private final long[] keys;

    Finder(AxisRule rule, int largestSet) {
      this.rule = rule;
      gaps = new double[largestSet];
      keys = new long[rule.isExact() ? largestSet : 0];
    }

    double coordinate(IntToDoubleFunction distances, double[] point, int[] set, double[][] guide) {
      Arrays.fill(gaps, 0, set.length, 0);
      double reach = 0;
      for (int axis = 0; axis < guide.length; axis++) {
        if (Double.isFinite(point[axis])) {
          widenGaps(point[axis], guide[axis]);
          reach = Math.max(reach, point[axis]);
        }
      }
      return rule.isExact() ? exact(distances, set, reach) : upperBound(distances, set);
    }

    /** A gap is a lower bound for the exact rule, and otherwise a squared Euclidean distance. */
    private void widenGaps(double own, double[] theirs) {
      if (rule.isExact()) {
        for (int i = 0; i < theirs.length; i++) {
          gaps[i] = Math.max(gaps[i], Math.abs(own - theirs[i]));
        }
      } else {
        for (int i = 0; i < theirs.length; i++) {
          gaps[i] += (own - theirs[i]) * (own - theirs[i]);
        }
      }
    }

    private double upperBound(IntToDoubleFunction distances, int[] set) {
      double least = Double.POSITIVE_INFINITY;
      for (int turn = Math.min(rule.measured(), set.length); turn > 0; turn--) {
        least = Math.min(least, distances.applyAsDouble(set[takeNearest(set.length)]));
      }
      return least;
    }

    private double exact(IntToDoubleFunction distances, int[] set, double reach) {
      // The nearest-looking member usually rules out most others, and leaves little to sort.
      double least = distances.applyAsDouble(set[takeNearest(set.length)]);
      int count = 0;
      for (int i = 0; i < set.length; i++) {
        if (mayBeNearer(i, least, reach)) {
          keys[count++] = ((long) Float.floatToRawIntBits((float) gaps[i]) << Integer.SIZE) | i;
        }
      }
      Arrays.sort(keys, 0, count);
      for (int turn = 0; turn < count; turn++) {
        int place = (int) keys[turn];
        if (mayBeNearer(place, least, reach)) {
          least = Math.min(least, distances.applyAsDouble(set[place]));
        }
      }
      return least;
    }

    private boolean mayBeNearer(int place, double least, double reach) {
      return least > 0 && gaps[place] * (1 - rule.rounding()) - reach * rule.rounding() < least;
    }

    /** Returns the first member with the least gap, and gives it a gap that ranks last. */
    private int takeNearest(int size) {
      int nearest = 0;
      for (int i = 1; i < size; i++) {
        nearest = gaps[i] < gaps[nearest] ? i : nearest;
      }
      gaps[nearest] = Double.POSITIVE_INFINITY;
      return nearest;
    }
  }
}
