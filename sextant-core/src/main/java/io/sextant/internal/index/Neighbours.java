package io.sextant.internal.index;

/** One query's hits in order, without their objects, which take time to unpack. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Neighbours(long[] ids, double[] distances) {
  /** No hits. */
  public static final Neighbours NONE = new Neighbours(new long[0], new double[0]);

  public int size() {
    return ids.length;
  }
}
