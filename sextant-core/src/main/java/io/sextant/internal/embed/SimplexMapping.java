package io.sextant.internal.embed;

import io.sextant.metric.Fact;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;

/**
 * {@link Simplex} codes in the metric's own unit. Two codes may be farther apart than their objects
 * by their lifts, so the embedded distance takes those away again.
 */
public final class SimplexMapping implements Mapping {
  private final double[][] sides;
  private final double noise;
  final Simplex simplex;

  SimplexMapping(double[][] sides, double unit, double noise) {
    this.sides = sides;
    this.noise = noise;
    simplex = new Simplex(sides, unit, noise);
  }

  public static SimplexMapping restore(double[][] state) {
    return new SimplexMapping(Arrays.copyOfRange(state, 1, state.length), state[0][0], state[0][1]);
  }

  @Override
  public double[][] state() {
    return Stream.concat(Stream.of(new double[] {simplex.unit(), noise}), Arrays.stream(sides))
        .toArray(double[][]::new);
  }

  @Override
  public int dimensions() {
    return simplex.pivots();
  }

  @Override
  public void map(ReferenceDistances<?> object, double[] out) {
    Simplex.Apex apex = simplex.new Apex();
    for (double distance : object.toAll()) {
      if (!apex.add(distance)) {
        throw object.notHilbert(apex.pivots());
      }
    }
    Arrays.setAll(out, place -> apex.code(place) * simplex.unit());
  }

  @Override
  public double distance(double[] a, double[] b) {
    double perUnit = 1 / simplex.unit();
    double apart = 0;
    double lengthOfA = 0;
    double lengthOfB = 0;
    for (int axis = 0; axis < a.length; axis++) {
      apart += Simplex.square((a[axis] - b[axis]) * perUnit);
      lengthOfA += Simplex.square(a[axis] * perUnit);
      lengthOfB += Simplex.square(b[axis] * perUnit);
    }
    // A code is at least as long as the radius that set its lift, so this takes away no less.
    double lifts = simplex.lift(Math.sqrt(lengthOfA)) + simplex.lift(Math.sqrt(lengthOfB));
    return Math.sqrt(Math.max(0, apart - lifts)) * simplex.unit();
  }

  @Override
  public boolean isContractive(Set<Fact> facts) {
    return true; // It is only ever paired with a metric that embeds in Hilbert space.
  }
}
