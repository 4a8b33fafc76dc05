package io.sextant.internal.metric.edit;

import io.sextant.internal.kernel.text.Words;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.storage.Column;
import java.util.Arrays;

/**
 * Levenshtein distance under a limit of a few edits, between texts of one byte a letter. For each
 * number of edits it finds how far each diagonal of the table gets (Ukkonen, 1985), and passes over
 * equal letters eight at a time. So what two texts share costs next to nothing.
 */
final class EditDiagonals {
  private static final int MOST_EDITS = 4;

  /** The place of the main diagonal, with a spare one beyond the outermost. */
  private static final int MAIN = MOST_EDITS + 1;

  private static final int UNREACHED = -2;

  private final Column texts;

  /** For each diagonal, the letters of the query that the edits so far can get through. */
  private final int[] reached = new int[2 * MAIN + 1];

  private byte[] query = {};
  private int queryLength;

  EditDiagonals(Column texts) {
    this.texts = texts;
  }

  /** Returns whether this is quicker than filling the table, which takes a step for each letter. */
  static boolean serves(int edits, int length) {
    return edits <= 1 || (edits <= MOST_EDITS && 2 * (edits + 1) * (edits + 1) <= length);
  }

  void bind(Symbols symbols) {
    queryLength = symbols.length;
    if (query.length < queryLength + Long.BYTES) {
      query = new byte[2 * queryLength + Long.BYTES];
    }
    for (int i = 0; i < queryLength; i++) {
      query[i] = (byte) symbols.values[i];
    }
  }

  /** Returns the edits to the text at {@code start}, or a lower bound above {@code limit}. */
  int distance(long start, int length, int limit) {
    int goal = length - queryLength;
    if (Math.abs(goal) > limit) {
      return Math.abs(goal);
    }
    Arrays.fill(reached, UNREACHED);
    reached[MAIN] = -1;
    for (int edits = 0; edits <= limit; edits++) {
      // Only diagonals inside the table from which the remaining edits can reach the last cell.
      int from = Math.max(-Math.min(edits, queryLength), goal - (limit - edits));
      int to = Math.min(Math.min(edits, length), goal + (limit - edits));
      int left = reached[MAIN + from - 1];
      for (int diagonal = from; diagonal <= to; diagonal++) {
        int own = reached[MAIN + diagonal];
        int at = Math.max(left, Math.max(own, reached[MAIN + diagonal + 1]) + 1);
        int end = Math.min(queryLength, length - diagonal);
        reached[MAIN + diagonal] = slide(at, end, start + diagonal);
        left = own;
      }
      if (reached[MAIN + goal] == queryLength) {
        return edits;
      }
    }
    return limit + 1;
  }

  /** Returns the first place from {@code from} on at which the texts differ, or {@code end}. */
  private int slide(int from, int end, long start) {
    for (int at = from; at < end; at += Long.BYTES) {
      long differences = Words.get(query, at) ^ texts.getLong(start + at);
      if (differences != 0) {
        return Math.min(end, at + Long.numberOfTrailingZeros(differences) / Byte.SIZE);
      }
    }
    return end;
  }
}
