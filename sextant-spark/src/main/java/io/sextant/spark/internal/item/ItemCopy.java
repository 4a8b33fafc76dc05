package io.sextant.spark.internal.item;

/**
 * An item as it is sent to one cell.
 *
 * @param earlier the item's cells before this one, rising, each doubled, plus 1 if it is a home;
 *     empty if two items cannot share two cells
 * @param bound none of its partners is farther; infinite if only the join's radius is known
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ItemCopy(Item item, int[] earlier, double bound) {
  public static final int[] NO_CELLS = {};

  /** About what the objects and the index take for an item, beside its bytes. */
  private static final int OVERHEAD = 160;

  public ItemCopy(Item item) {
    this(item, NO_CELLS, Double.POSITIVE_INFINITY);
  }

  public static int entry(int cell, boolean home) {
    return 2 * cell + (home ? 1 : 0);
  }

  /** Returns about the bytes that an item takes in a task. */
  public static long weight(Item item) {
    long bytes = (long) OVERHEAD + item.object().length + item.same().length;
    for (byte[] key : item.different()) {
      bytes += key.length;
    }
    return bytes;
  }

  /** Returns whether this has probed an earlier cell that held the indexed copy too. */
  public boolean sharesEarlierCell(ItemCopy indexed, boolean oneWay) {
    int[] theirs = indexed.earlier;
    for (int i = 0, j = 0; i < earlier.length && j < theirs.length; ) {
      int order = Integer.compare(earlier[i] / 2, theirs[j] / 2);
      if (order == 0 && (theirs[j] % 2 == 1 || (oneWay && earlier[i] % 2 == 1))) {
        return true;
      }
      i += order <= 0 ? 1 : 0;
      j += order >= 0 ? 1 : 0;
    }
    return false;
  }
}
