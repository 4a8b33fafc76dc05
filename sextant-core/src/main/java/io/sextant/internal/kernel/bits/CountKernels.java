package io.sextant.internal.kernel.bits;

import io.sextant.internal.kernel.KernelChoice;
import io.sextant.internal.storage.Column;

/**
 * Counts, for many rows at once, how many of some bitmaps hold each row.
 *
 * <p>Counts are bit-sliced: a plane holds one bit of each row's count. The planes of a block of
 * rows lie together, lowest first, so word {@code w} of plane {@code p} of block {@code b} is at
 * {@code (b * planes + p) * BLOCK_WORDS + w}.
 */
public interface CountKernels {
  /** The rows of a block, which is a cache line of each bitmap. */
  int BLOCK_ROWS = 512;

  /** The words of a block in one bitmap or plane. */
  int BLOCK_WORDS = BLOCK_ROWS / Long.SIZE;

  /** Bitmaps are added this many at a time. */
  int GROUP = 4;

  /** The fewest planes that a count has. */
  int MIN_PLANES = 4;

  /** The most misses that {@link #fewMisses} can allow. */
  int FEW = 3;

  /** {@link #someMisses} adds bitmaps this many at a time. */
  int WIDE_GROUP = 8;

  /** The most misses that {@link #someMisses} can allow. */
  int SOME = 63;

  /** Returns where the lowest plane keeps the rows of a bitmap's {@code word}. */
  static int lowestPlane(int word, int planes) {
    return (word & -BLOCK_WORDS) * planes + (word & (BLOCK_WORDS - 1));
  }

  /** Returns the quickest implementation. */
  static CountKernels select() {
    return KernelChoice.useSimd() ? SimdCountKernels.INSTANCE : PlainCountKernels.INSTANCE;
  }

  /**
   * Writes the counts of the blocks from {@code from} up to {@code to}.
   *
   * @param starts the byte at which each bitmap starts
   * @param used how many bitmaps to add: a multiple of {@link #GROUP}
   * @param planes enough for the greatest count, and at least {@link #MIN_PLANES}
   */
  void count(Column bitmaps, long[] starts, int used, int from, int to, long[] counts, int planes);

  /**
   * Writes to the start of {@code out} a bitmap of the rows, in the blocks from {@code from} up to
   * {@code to}, whose count is at least {@code least}, which must fit the planes.
   */
  void atLeast(long[] counts, int planes, int from, int to, int least, long[] out);

  /**
   * Writes to the start of {@code out} a bitmap of the rows, in the blocks from {@code from} up to
   * {@code to}, that are missing from at most {@code allowed} of the bitmaps. It keeps no counts.
   */
  void fewMisses(
      Column bitmaps, long[] starts, int used, int from, int to, int allowed, long[] out);

  /**
   * As {@link #fewMisses}, for a multiple of {@link #WIDE_GROUP} bitmaps. It stops reading where no
   * row is left, so sparse bitmaps should come first. The output starts with the block of {@code
   * fromRow}, but only the bits of the given rows are sure to be written.
   */
  void someMisses(
      Column bitmaps, long[] starts, int used, int fromRow, int toRow, int allowed, long[] out);

  /** Returns a bit for each of the 64 words from {@code from} on that is not zero. */
  long nonEmpty(long[] words, int from);
}
