package io.sextant.spark.internal.layout;

import io.sextant.spark.Strategy;
import java.util.Arrays;

/**
 * Goes by the keys that must agree, and knows nothing of the measure. Without such keys all is one
 * cell, whose {@link TileGrid} are the grid.
 */
public record GroupLayout(int cells) implements Layout {
  @Override
  public Strategy strategy() {
    return Strategy.GRID;
  }

  @Override
  public Router newRouter() {
    return (_, same, _, out) -> out.addHome(Partitioning.partOf(Arrays.hashCode(same), cells));
  }
}
