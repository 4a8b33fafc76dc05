package io.sextant.internal.metric.series;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.align.SeriesKernels;
import io.sextant.internal.kernel.align.StepCosts;
import io.sextant.internal.kernel.align.StepCosts.CostRule;
import io.sextant.internal.metric.Bounds;
import io.sextant.internal.storage.Sequences;
import java.util.Optional;

/**
 * The cost of the cheapest way through two series in order.
 *
 * @param window how far paired points may lie apart, as a share of the longer series
 */
record Alignment(StepCosts costs, int axes, double window) implements SeriesDistance {
  /** Returns the most places by which a series may be ahead of another, in an alignment. */
  int lead(int length, int otherLength) {
    // The addition keeps 0.29 of 100 at 29.
    int places = (int) (window * Math.max(length, otherLength) + 1e-9);
    return Math.min(length, places + Math.max(0, length - otherLength));
  }

  @Override
  public boolean isMetric() {
    return costs.rule() != CostRule.DTW;
  }

  @Override
  public boolean takesEmptySeries() {
    return costs.mayStartWithSkip();
  }

  @Override
  public double nanos(double points) {
    return DistanceCosts.alignment(points, axes);
  }

  @Override
  public double scansPerPivot() {
    return costs.rule() == CostRule.FRECHET
        ? DistanceCosts.FRECHET_SCANS_PER_PIVOT
        : DistanceCosts.ALIGNMENT_SCANS_PER_PIVOT;
  }

  @Override
  public SeriesEvaluator newEvaluator(SeriesKernels kernels) {
    return new AlignmentEvaluator(this, kernels);
  }

  @Override
  public Optional<Bounds<double[]>> bounds(Sequences rows, SeriesKernels kernels) {
    return switch (costs.rule()) {
      case DTW -> Optional.of(new Envelopes(this, rows, kernels));
      case FRECHET -> Optional.of(new Extents(rows, axes, true, kernels));
      case ERP, MSM, TWED -> Optional.empty();
    };
  }
}
