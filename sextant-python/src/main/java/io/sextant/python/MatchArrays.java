package io.sextant.python;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.sextant.io.ColumnType;
import io.sextant.table.Matches;
import java.lang.foreign.MemorySegment;

/** Two NumPy arrays, of distances and of ids, with {@code k} places for each query's matches. */
public final class MatchArrays {
  private final int k;
  private final MemorySegment distances;
  private final MemorySegment ids;

  /** Takes the arrays' addresses. */
  public MatchArrays(Call call, int queries, int k, long distances, long ids) {
    this.k = k;
    this.distances = call.borrow(distances, (long) queries * k * Double.BYTES);
    this.ids = call.borrow(ids, (long) queries * k * Long.BYTES);
  }

  /**
   * Fills the arrays, with infinity and -1 in the spare places. Returns false if the ids are no
   * integers; the matches' numbers then stand for them.
   */
  public boolean fill(Matches found) {
    boolean integers = found.idType().equals(ColumnType.INTEGER);
    long at = 0;
    for (int query = 0; query < found.queries(); query++) {
      int start = found.start(query);
      int size = found.start(query + 1) - start;
      for (int rank = 0; rank < k; rank++, at++) {
        int match = start + rank;
        boolean spare = rank >= size;
        distances.setAtIndex(
            JAVA_DOUBLE, at, spare ? Double.POSITIVE_INFINITY : found.distance(match));
        ids.setAtIndex(JAVA_LONG, at, spare ? -1 : integers ? found.integerId(match) : match);
      }
    }
    return integers;
  }
}
