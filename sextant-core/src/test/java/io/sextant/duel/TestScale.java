package io.sextant.duel;

/** How much work the slow tests do: all of it under {@code -Dsextant.full=true}, or else a part. */
public final class TestScale {
  public static final boolean FULL = Boolean.getBoolean("sextant.full");

  private TestScale() {}

  /** Returns a size or a number of rounds for this run. */
  public static int of(int quick, int full) {
    return FULL ? full : quick;
  }
}
