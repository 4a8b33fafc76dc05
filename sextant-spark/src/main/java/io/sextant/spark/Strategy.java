package io.sextant.spark;

/** How a join spreads its rows over tasks. It changes the time and never the answer. */
public enum Strategy {
  /** Takes the strategy that a sample shows to cost least. */
  AUTO,

  /** Sends the whole of one side to every executor, which indexes it once. Nothing is shuffled. */
  BROADCAST,

  /**
   * Cuts the space into cells by distances to pivots, or by coordinates, and copies a row only to
   * the cells that a lower bound cannot rule out. It needs a true metric, or one of vectors.
   */
  PIVOTS,

  /**
   * Sends a row to where its keys lead: parts of a text or bit string, or a set's rarest tokens. It
   * needs a metric that has keys, and a radius.
   */
  KEYS,

  /** Cuts each side into blocks, and joins every block with every other. It suits any measure. */
  GRID
}
