package io.sextant.internal.metric.series;

import io.sextant.internal.kernel.align.LaneTable;
import io.sextant.internal.kernel.align.SeriesKernels;
import org.jspecify.annotations.Nullable;

/** Screens several rows at once in floats, and aligns exactly the few that pass. */
final class AlignmentEvaluator implements SeriesDistance.SeriesEvaluator {
  private final Alignment alignment;
  private final WarpingTable table;
  private final @Nullable LaneTable lanes;

  /** A query that the lanes have not needed yet. */
  private double @Nullable [] unbound;

  private int queryLength;

  AlignmentEvaluator(Alignment alignment, SeriesKernels kernels) {
    this.alignment = alignment;
    table = new WarpingTable(alignment, kernels);
    lanes = kernels.newLaneTable(alignment.costs(), alignment.axes()).orElse(null);
  }

  @Override
  public void bind(double[] query) {
    table.bind(query);
    unbound = query;
    queryLength = query.length / alignment.axes();
  }

  @Override
  public double distance(double[] values, int count, double limit) {
    return table.distance(values, count / alignment.axes(), limit);
  }

  @Override
  public int width() {
    return lanes == null ? 1 : lanes.lanes();
  }

  @Override
  public int screen(RowReader reader, int[] rows, int count, double limit) {
    if (lanes == null || count == 1 || limit == Double.POSITIVE_INFINITY) {
      return -1;
    } else if (unbound != null) {
      lanes.bind(unbound);
      unbound = null;
    }
    int passed = 0;
    for (int first = 0; first < count; first += lanes.lanes()) {
      int loaded = Math.min(lanes.lanes(), count - first);
      int ahead = 0;
      int behind = 0;
      for (int lane = 0; lane < loaded; lane++) {
        int numbers = reader.read(rows[first + lane]);
        lanes.load(lane, reader.values, numbers);
        ahead = Math.max(ahead, alignment.lead(queryLength, numbers / alignment.axes()));
        behind = Math.max(behind, alignment.lead(numbers / alignment.axes(), queryLength));
      }
      passed |= lanes.mayBeWithin(loaded, limit, ahead, behind) << first;
    }
    return passed;
  }
}
