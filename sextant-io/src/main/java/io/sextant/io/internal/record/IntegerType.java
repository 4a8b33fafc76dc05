package io.sextant.io.internal.record;

/** How a format stores whole numbers, which says how many bits of a hash each one holds. */
public record IntegerType(int bits, boolean unsigned) {
  /** Numbers in text, which have no stated size. */
  public static final IntegerType UNKNOWN = new IntegerType(0, false);

  /** Floating-point numbers, which are bits only if they are 0 or 1. */
  public static final IntegerType NONE = new IntegerType(-1, false);

  public static final IntegerType BOOLEAN = new IntegerType(1, true);
}
