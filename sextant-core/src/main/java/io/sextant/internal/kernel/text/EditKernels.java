package io.sextant.internal.kernel.text;

import io.sextant.internal.kernel.KernelChoice;

/**
 * Edit matrices from one pattern to many texts at once, by the bit-vector method of Myers (1999) in
 * Hyyrö's form. A column of a matrix is two sets of bits: the rows where it rises by one, and those
 * where it falls. Each text has a field of a 64-bit word, so short patterns fit more texts.
 *
 * <p>A cell is <em>level</em> if it equals the cell above and to the left, as it does where the
 * letters match. A swap that ends in a cell can at best make it level too, so swaps count as more
 * matches. That takes a cell that is not level, where the first of the swapped letters meet. Under
 * Damerau's rule a run of rises may follow, down the last column or along the row above; at unit
 * costs a swap with gaps in both texts is never cheaper than other edits.
 */
public interface EditKernels {
  /** The most texts in a call. */
  int TEXTS = 32;

  /** The bytes from one position's fields to the next one's. */
  int STRIDE = TEXTS * Long.BYTES;

  /** Returns the quickest implementation. */
  static EditKernels select() {
    return KernelChoice.useSimd() ? SimdEditKernels.INSTANCE : PlainEditKernels.INSTANCE;
  }

  /**
   * Computes the column after each position of the texts. The arrays hold little-endian fields,
   * each position's a {@link #STRIDE} after the last's.
   *
   * @param matches for each position and text, the pattern's rows that hold the text's symbol
   * @param bytes how many bytes of each position are in use
   * @param rows the pattern's rows in each field of a word; a field that another follows must have
   *     a spare bit, to stop carries
   */
  void columns(
      EditRule rule,
      byte[] matches,
      int bytes,
      int positions,
      long rows,
      byte[] rises,
      byte[] falls);

  /**
   * Matches letters as Jaro does, in the layout of {@link #columns}: each position takes the first
   * free row that holds its symbol and is at most {@code window} away.
   *
   * @param near the rows within the window of the first position
   * @param taken receives the rows that are taken after each position
   */
  void jaro(
      byte[] matches, int bytes, int positions, long rows, long near, int window, byte[] taken);
}
