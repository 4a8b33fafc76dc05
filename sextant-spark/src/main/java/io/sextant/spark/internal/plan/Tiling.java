package io.sextant.spark.internal.plan;

import io.sextant.spark.Strategy;
import io.sextant.spark.internal.layout.Layout;
import io.sextant.spark.internal.layout.TileGrid;
import io.sextant.spark.internal.task.JoinLimits;
import java.io.Serializable;
import java.util.List;

/**
 * A layout, with each cell split into tiles. A tile is a partition, and one task joins it.
 *
 * @param split by cell
 */
public record Tiling(Layout layout, List<TileGrid> split) implements Serializable {
  public int tiles() {
    return split.getLast().first() + split.getLast().count();
  }

  /** Returns whether a first round must bound each item's radius. */
  public boolean takesTwoRounds(JoinLimits limits) {
    return !limits.byRadius() && layout.strategy() == Strategy.PIVOTS;
  }
}
