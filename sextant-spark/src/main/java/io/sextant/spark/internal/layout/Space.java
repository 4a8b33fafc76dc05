package io.sextant.spark.internal.layout;

import java.io.Serializable;

/** Gives objects a few coordinates, which bound their distances from below. */
public interface Space extends Serializable {
  int axes();

  /** Returns a locator for one thread. */
  Locator newLocator();

  /** Holds one object and a radius at a time. */
  interface Locator {
    void start(byte[] object, double radius);

    /** Works out one of the object's coordinates. It is never NaN. */
    double coordinate(int axis);

    /**
     * Returns how far, at least, a coordinate is from a range whose ends may be infinite. It is 0
     * or less if it may lie inside.
     */
    double gap(double coordinate, double low, double high);

    /** Returns false if nothing within the radius can lie across these gaps, one for each axis. */
    boolean reaches(double[] gaps);
  }
}
