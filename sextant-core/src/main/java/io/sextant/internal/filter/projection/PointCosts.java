package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.CodeKernels.LEAF;

import io.sextant.internal.metric.Points;

/**
 * Rough times in nanoseconds of the two filters over points, fitted on an AVX2 machine. Only their
 * ratios matter.
 */
record PointCosts(Points<?> points, int rows) {
  /** Finding principal axes, with the compiling that this takes in a new process. */
  private static final double AXES = 6e8;

  private static final double LINE = 10;

  /** How many times as many leaves a query visits for each dimension that the data really has. */
  private static final double LEAF_GROWTH = 1.95;

  /** Returns the time of one distance in a plain scan. */
  static double distance(Points<?> points) {
    return 8 + 0.08 * (double) points.rowBytes();
  }

  static double narrowCode(Points<?> points) {
    return 60 + 3.0 * points.dimensions();
  }

  double blocksBuild() {
    return rows * narrowCode(points);
  }

  double cascadeBuild() {
    int axes = Cascade.axesFor(points);
    return axes == 0
        ? rows * 600.0
        : AXES + rows * (1500 + points.dimensions() * (2 + axes / 25.0));
  }

  /** Returns the time of a pass over the blocks, between that in a batch and that alone. */
  double blocksPass() {
    return 2000 + rows * (0.5 + points.dimensions() / 50.0);
  }

  /** Returns the time of projecting a query and walking the boxes and heads. */
  double cascadeWalk(double intrinsicDimension) {
    double leaves = Math.min((double) rows / LEAF, Math.pow(LEAF_GROWTH, intrinsicDimension));
    double head = Math.min(points.dimensions(), Cascade.headFor(points));
    double projecting = 0.1 * points.dimensions() * Cascade.axesFor(points);
    return projecting + leaves * (50 + 0.17 * LEAF * head);
  }

  /** Returns the time of one stage for a share of the rows. */
  double stage(double share) {
    return share * rows * LINE;
  }

  /** Returns the time of refining a share of the rows, which are scattered in memory. */
  double refining(double share) {
    return share * rows * 3 * distance(points);
  }
}
