package io.sextant;

/**
 * What an index holds at present.
 *
 * @param segments the parts that a query searches in turn
 * @param objects the objects that a search can find
 * @param removed the removed objects that still take space, until a merge drops them
 * @param nextId the id that the next object will get
 * @param plan the plan of the largest segment
 * @param bytes the size of the segments: of the file, for each one that has been written
 * @param drift how many times worse the filter prunes than on the objects that it was fitted to; 1
 *     if it is no worse
 */
public record IndexInfo(
    int segments, long objects, long removed, long nextId, Plan plan, long bytes, double drift) {
  /** Returns whether {@link Index#compact} is likely to make searches much quicker. */
  public boolean hasDrifted() {
    return drift >= 2;
  }
}
