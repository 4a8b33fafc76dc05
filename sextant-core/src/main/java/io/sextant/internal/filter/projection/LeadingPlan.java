package io.sextant.internal.filter.projection;

import io.sextant.internal.algebra.NestedAxes;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.embed.CentredSample;
import io.sextant.internal.embed.Projection;
import io.sextant.internal.metric.Points;
import io.sextant.internal.run.Workers;
import org.jspecify.annotations.Nullable;

/**
 * The axes and the step of a {@link LeadingFilter}. They are chosen by counting the rows that
 * sampled queries would let pass.
 *
 * @param cost the time of a query in a batch, with its share of the build
 */
record LeadingPlan<T>(Points<T> points, Projection projection, double step, double cost) {
  /** Enough rows to fit a few hundred axes, and to probe them on others. */
  private static final int SAMPLE = 4096;

  /** With fewer dimensions, all of them are about as quickly read. */
  private static final int FEWEST_DIMENSIONS = 64;

  /** The axes that are fitted at first, and those that are fitted if that leaves much to gain. */
  private static final int FEW_AXES = 64;

  private static final int MOST_AXES = 256;

  /** The numbers of axes that are tried are multiples of this. */
  private static final int AXES_APART = 8;

  /** Steps are tried from one at which no sampled distance wraps, each a little finer. */
  private static final int STEPS = 5;

  private static final double FINER = 0.88;

  /** A fit may come to nothing, so it must be able to save this many times what it takes. */
  private static final double LEAST_RETURN = 4;

  /** Returns whether the filter could serve such points at all. */
  static boolean suits(int rows, int dimensions) {
    return rows >= SAMPLE
        && dimensions >= FEWEST_DIMENSIONS
        && dimensions <= LeadingFilter.MOST_DIMENSIONS;
  }

  /** Returns a sample for {@link #quickest}. Few queries would not repay a large one. */
  static CentredSample sample(Points<?> points, int rows, long queries) {
    return new CentredSample(points, rows, queries < SAMPLE ? SAMPLE / 2 : SAMPLE);
  }

  /** Returns whether the filter could save enough time, of {@code other} a query, to be tried. */
  static boolean mayWin(int rows, int dimensions, long queries, double other) {
    double saving = other - fixedCost(rows, dimensions, queries, 2 * AXES_APART);
    return suits(rows, dimensions) && isWorthFitting(dimensions, FEW_AXES, queries, saving);
  }

  private static boolean isWorthFitting(int dimensions, int axes, long queries, double saving) {
    return LEAST_RETURN * FilterCosts.leadingFit(dimensions, axes) < saving * (double) queries;
  }

  private static double fixedCost(int rows, int dimensions, long queries, int axes) {
    return FilterCosts.leadingBuild(rows, dimensions, axes) / (double) queries
        + FilterCosts.leadingPass(rows, dimensions, axes);
  }

  /** Returns the quickest plan, or null unless it takes less time than {@code other}. */
  static <T> @Nullable LeadingPlan<T> quickest(
      Points<T> points,
      CentredSample sample,
      SampleQueries probes,
      int rows,
      long queries,
      double other,
      Workers workers) {
    int dimensions = sample.points[0].length;
    // Axes suit the points that they were fitted to better than any others, so those are not
    // probed.
    float[][] unprobed = probes.others(sample);
    int most = Math.min(MOST_AXES, Math.min(dimensions * 5 / 8, unprobed.length / 4));
    int few = Math.min(most, FEW_AXES);
    if (few < AXES_APART) {
      return null;
    }
    LeadingPlan<T> best =
        among(
            points, NestedAxes.fit(unprobed, few, workers.silent()), sample, probes, rows, queries);
    double saving = Math.min(other, best.cost) - fixedCost(rows, dimensions, queries, 3 * few / 2);
    if (most > few && isWorthFitting(dimensions, most, queries, saving)) {
      best =
          among(
              points,
              NestedAxes.fit(unprobed, most, workers.silent()),
              sample,
              probes,
              rows,
              queries);
    }
    return best.cost < other ? best : null;
  }

  LeadingFilter<T> build(int rows, Workers workers) {
    return LeadingFilter.of(points, rows, projection, step, workers);
  }

  private static <T> LeadingPlan<T> among(
      Points<T> points,
      double[][] directions,
      CentredSample sample,
      SampleQueries probes,
      int rows,
      long queries) {
    int dimensions = directions[0].length;
    SampleQueries.Heads heads =
        probes.new Heads(Projection.along(sample, directions, directions.length));
    double least = Double.POSITIVE_INFINITY;
    int bestAxes = AXES_APART;
    double bestStep = 1;
    for (int axes = AXES_APART; axes <= directions.length; axes += AXES_APART) {
      double fixed = fixedCost(rows, dimensions, queries, axes);
      if (fixed >= least) {
        break;
      }
      double step = Math.sqrt(Math.max(0x1p-40, heads.extendTo(axes)) / (2 * LeadingCode.PERIOD));
      for (int tried = 0; tried < STEPS; tried++, step *= FINER) {
        double passed =
            rows
                * (probes.hasRadius() ? 1 : FilterCosts.FALLING_CUTOFF_FACTOR)
                * heads.passing(step, 2 * LeadingCode.usualError(axes));
        double cost = fixed + passed * FilterCosts.leadingSurvivor(dimensions);
        if (cost < least) {
          least = cost;
          bestAxes = axes;
          bestStep = step;
        }
      }
    }
    return new LeadingPlan<>(
        points, Projection.along(sample, directions, bestAxes), bestStep, least);
  }
}
