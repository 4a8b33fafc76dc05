package io.sextant.pivot;

import java.util.Locale;

/** How a node of the MVP-tree divides its objects, by their distances to its pivots. */
public enum Partition {
  /** Cuts between clusters of distances, so that equal ones stay together. */
  CLUSTERING,
  /** Cuts into parts of equal size, which gives the shallowest tree. */
  BALANCED;

  /** Returns the name in lower case, as the command line spells it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
