package io.sextant.spark.internal.task;

import io.sextant.internal.distributed.BlockIndex;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.measure.PortableMetric;
import java.io.Serializable;

/**
 * The metric and limits of a join, and whether it is a self-join.
 *
 * @param oneWay whether the metric is symmetric, so that only one item of a pair needs to search
 */
public record JoinDefinition<T>(
    PortableMetric<T> measure, JoinLimits limits, boolean self, boolean oneWay)
    implements Serializable {

  public static <T> JoinDefinition<T> of(
      PortableMetric<T> measure, JoinLimits limits, boolean self) {
    boolean symmetric = BlockIndex.isSymmetric(measure.metric());
    return new JoinDefinition<>(measure, limits, self, self && limits.byRadius() && symmetric);
  }

  /** Returns a number that items must share to be compared, such as the length of a vector. */
  public long shapeOf(Item item) {
    return BlockIndex.shapeOf(measure.metric(), measure.decode(item.object()));
  }

  public JoinDefinition<T> withOneWay(boolean other) {
    return new JoinDefinition<>(measure, limits, self, other);
  }

  /** Returns whether a pair belongs to the item with the lower number alone. */
  boolean looksAhead() {
    return self && limits.byRadius() && !oneWay;
  }
}
