package io.sextant.internal.filter.pivot;

import io.sextant.internal.pivot.Samples;
import io.sextant.pivot.DistanceOracle;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** A small sample of distances between rows, which shows how they are distributed. */
final class DistanceSample {
  private static final int SOURCES = 16;
  private static final int TARGETS = 64;

  /** Groups help if their rows are this much closer than random rows. */
  private static final double CLOSE = 0.45;

  /** In larger data, groups are far wider than the distance to the nearest rows. */
  private static final int MOST_GROUPS = 256;

  private final int size;
  private final double[] sorted;

  DistanceSample(DistanceOracle objects, RandomGenerator random) {
    size = objects.size();
    int[] sources = Samples.draw(size, sources(size), random);
    double[][] matrix = objects.distances(sources, Samples.draw(size, TARGETS, random));
    sorted = Arrays.stream(matrix).flatMapToDouble(Arrays::stream).sorted().toArray();
  }

  private static int sources(int size) {
    return Math.clamp(size / TARGETS, 2, SOURCES);
  }

  static int mostCalls(int size) {
    return sources(size) * Math.min(size, TARGETS);
  }

  double[] distances() {
    return sorted;
  }

  /** Returns whether a group's worth of an object's nearest rows are close to it. */
  boolean hasCloseGroups() {
    int groups = Math.ceilDiv(size, GroupDistances.GROUP);
    return groups > 1
        && groups <= MOST_GROUPS
        && sorted[sorted.length / (2 * groups)] < CLOSE * sorted[sorted.length / 2];
  }
}
