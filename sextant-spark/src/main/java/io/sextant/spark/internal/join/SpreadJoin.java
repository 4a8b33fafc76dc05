package io.sextant.spark.internal.join;

import io.sextant.spark.internal.measure.Measure;
import org.apache.spark.api.java.JavaRDD;

/**
 * A join that is planned and ready to run. Planning takes one Spark job, which samples the items.
 * They are read again later, and must be the same each time: persist them.
 */
public final class SpreadJoin<T> {
  private SpreadJoin() {}

  /** By radius, each pair comes once with the lower number on the left; by k, self is left out. */
  public static <T> SpreadJoin<T> self(
      JavaRDD<Item> items, Measure<T> measure, Wanted wanted, Tuning tuning) {
    return new SpreadJoin<>();
  }

  public static <T> SpreadJoin<T> between(
      JavaRDD<Item> left, JavaRDD<Item> right, Measure<T> measure, Wanted wanted, Tuning tuning) {
    return new SpreadJoin<>();
  }

  /** Returns the pairs, in no order. Nothing runs until they are read. */
  public JavaRDD<Link> pairs() {
    throw new UnsupportedOperationException();
  }

  /** Counts the pairs without listing them. */
  public long count() {
    throw new UnsupportedOperationException();
  }

  /**
   * Returns some of the pairs of a self-join by radius that connect all that its pairs connect: from
   * each task, fewer than it has items. Their distances are NaN, and either number may be the lower.
   */
  public JavaRDD<Link> forest() {
    throw new UnsupportedOperationException();
  }

  /** Returns how the work was spread, once the pairs have been read or counted. */
  public RunStatistics statistics() {
    throw new UnsupportedOperationException();
  }
}
