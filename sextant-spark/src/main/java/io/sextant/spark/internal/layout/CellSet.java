package io.sextant.spark.internal.layout;

import java.util.BitSet;

/** The cells of one object. It also probes each cell in which it is indexed. */
public final class CellSet {
  private final BitSet homes = new BitSet();
  private final BitSet cells = new BitSet();

  public void clear() {
    homes.clear();
    cells.clear();
  }

  void addHome(int cell) {
    homes.set(cell);
    cells.set(cell);
  }

  void addProbe(int cell) {
    cells.set(cell);
  }

  public boolean isHome(int cell) {
    return homes.get(cell);
  }

  /** Returns the first cell from {@code from} on that the object probes, or -1. */
  public int next(int from) {
    return cells.nextSetBit(from);
  }
}
