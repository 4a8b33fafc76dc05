package io.sextant.spark.internal.layout;

import io.sextant.spark.Strategy;
import java.io.Serializable;

/**
 * Gives each object its <em>home</em> cells, in which it is indexed, and the cells that it probes.
 * If the distance from one object to another is within the radius, the first probes a home cell of
 * the second. A <em>one-way</em> layout promises that for only one order of each pair.
 *
 * <p>An object gets the same cells on every machine, so a task can be run again anywhere.
 */
public interface Layout extends Serializable {
  /** In place of a radius: the object probes only its home cells. */
  double AT_HOME = -1;

  Strategy strategy();

  int cells();

  /** Returns whether two objects can share several cells. */
  default boolean overlaps() {
    return false;
  }

  /** Returns a router for one thread. */
  Router newRouter();

  /** Places one object after another. */
  @FunctionalInterface
  interface Router {
    /**
     * Adds an object's cells to {@code out}.
     *
     * @param same its keys that must agree
     * @param radius at most the one that the layout was made for
     */
    void place(byte[] object, byte[] same, double radius, CellSet out);
  }
}
