package io.sextant.internal.embed.lipschitz;

import io.sextant.internal.embed.Lp;
import io.sextant.internal.embed.Mapping;
import io.sextant.internal.embed.ReferenceDistances;
import io.sextant.metric.Fact;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A coordinate is the distance to the nearest member of a set, over k^(1/p). All are measured. */
public final class LipschitzMapping implements Mapping {
  private final int[][] sets;
  private final Lp norm;
  private final double divisor;

  public LipschitzMapping(ReferenceSets sets, Lp norm) {
    this(sets.members, norm);
  }

  private LipschitzMapping(int[][] sets, Lp norm) {
    this.sets = sets;
    this.norm = norm;
    divisor = norm.diagonal(sets.length);
  }

  public static LipschitzMapping restore(double[][] state) {
    return new LipschitzMapping(
        ReferenceSets.fromState(state, 1, state.length), new Lp(state[0][0]));
  }

  @Override
  public double[][] state() {
    return Stream.concat(Stream.of(new double[] {norm.p()}), ReferenceSets.toState(sets).stream())
        .toArray(double[][]::new);
  }

  /** Returns each axis's set, given the references. */
  public <T> List<List<T>> sets(List<T> references) {
    return Arrays.stream(sets)
        .map(set -> Arrays.stream(set).mapToObj(references::get).toList())
        .toList();
  }

  @Override
  public int dimensions() {
    return sets.length;
  }

  @Override
  public void map(ReferenceDistances<?> object, double[] out) {
    double[] distances = object.toAll();
    for (int axis = 0; axis < sets.length; axis++) {
      double least = Double.POSITIVE_INFINITY;
      for (int member : sets[axis]) {
        least = Math.min(least, distances[member]);
      }
      out[axis] = least / divisor;
    }
  }

  @Override
  public double distance(double[] a, double[] b) {
    return norm.distance(a, b);
  }

  @Override
  public boolean isContractive(Set<Fact> facts) {
    return facts.contains(Fact.TRIANGLE_INEQUALITY);
  }
}
