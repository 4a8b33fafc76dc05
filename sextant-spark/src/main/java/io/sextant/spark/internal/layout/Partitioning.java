package io.sextant.spark.internal.layout;

/** Hashes that spread values evenly, and are the same on every machine. */
public final class Partitioning {
  private Partitioning() {}

  /** Returns bits that look random, and differ for different values: SplitMix64's last step. */
  public static long scramble(long value) {
    long bits = value + 0x9E3779B97F4A7C15L;
    bits = (bits ^ bits >>> 30) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ bits >>> 27) * 0x94D049BB133111EBL;
    return bits ^ bits >>> 31;
  }

  /** Returns one of so many parts for a value. */
  static int partOf(long value, int parts) {
    return Math.floorMod(scramble(value), parts);
  }

  /**
   * Returns whether one part goes to another, when just one of any two must. Around a ring, each
   * visits the half that lies behind it.
   */
  public static boolean visits(int part, int other, int parts) {
    int twice = 2 * Math.floorMod(part - other, parts);
    return twice == parts ? part > other : twice > 0 && twice < parts;
  }
}
