package io.sextant.spark.internal.join;

import io.sextant.spark.Strategy;
import io.sextant.spark.internal.layout.Layout;
import io.sextant.spark.internal.layout.Tiles;
import java.io.Serializable;
import java.util.List;

/**
 * A layout, with each cell split into tiles. A tile is a partition, and one task joins it.
 *
 * @param split by cell
 */
record Tiling(Layout layout, List<Tiles> split) implements Serializable {
  int tiles() {
    return split.getLast().first() + split.getLast().count();
  }

  /** Returns whether a first round must bound each item's radius. */
  boolean takesTwoRounds(Wanted wanted) {
    return !wanted.byRadius() && layout.strategy() == Strategy.PIVOTS;
  }
}
