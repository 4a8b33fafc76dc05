package io.sextant.internal.kernel.text;

/** Which edits a distance counts. Each costs one. */
public enum EditRule {
  /** Insertions and deletions. */
  INDEL,
  /** Insertions, deletions and substitutions. */
  LEVENSHTEIN,
  /** Those, and swaps of neighbours that are not edited again. */
  OSA,
  /** Those, and swaps with insertions or deletions between the swapped letters. */
  DAMERAU;

  /** Returns whether swaps are among the edits. */
  public boolean swaps() {
    return this == OSA || this == DAMERAU;
  }

  /** Returns all ones if a swap may have a gap in it, and else zero. */
  long gaps() {
    return this == DAMERAU ? -1 : 0;
  }
}
