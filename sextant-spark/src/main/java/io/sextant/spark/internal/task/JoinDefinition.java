package io.sextant.spark.internal.task;

import io.sextant.internal.distributed.BlockIndex;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.measure.PortableMetric;
import java.io.Serializable;

/**
 * What a join asks.
 *
 * @param oneWay whether either item of a pair may ask for the other, so that only one need
 */
public record JoinDefinition<T>(
    PortableMetric<T> measure, JoinLimits wanted, boolean self, boolean oneWay)
    implements Serializable {

  public static <T> JoinDefinition<T> of(
      PortableMetric<T> measure, JoinLimits wanted, boolean self) {
    boolean symmetric = BlockIndex.isSymmetric(measure.metric());
    return new JoinDefinition<>(measure, wanted, self, self && wanted.byRadius() && symmetric);
  }

  /** Returns a number that items must share to be compared, such as the length of a vector. */
  public long shapeOf(Item item) {
    return BlockIndex.shapeOf(measure.metric(), measure.decode(item.object()));
  }

  public JoinDefinition<T> withOneWay(boolean other) {
    return new JoinDefinition<>(measure, wanted, self, other);
  }

  /** Returns whether a pair belongs to the item with the lower number alone. */
  boolean looksAhead() {
    return self && wanted.byRadius() && !oneWay;
  }
}
