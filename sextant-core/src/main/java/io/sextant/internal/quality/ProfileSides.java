package io.sextant.internal.quality;

import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.join.JoinSearcher;
import io.sextant.internal.join.Restrictions;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.metric.InvalidObjectException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The join that a profile describes. Left objects are sampled, and right ones are indexed.
 *
 * @param self whether both are one list, in which an object is not its own partner
 */
public record ProfileSides<T>(List<T> left, List<T> right, boolean self, Restrictions keys) {
  List<T> leftAt(int[] ids) {
    return Arrays.stream(ids).mapToObj(left::get).toList();
  }

  /** Counts the objects of a row that a left object may be paired with. */
  int partners(JoinIndex<T> index, int row, int leftId) {
    // Keys that must differ already keep an object from itself.
    boolean holdsItself = self && !keys.hasLabels() && row == index.rowOf(leftId);
    return index.copiesFrom(row, 0, leftId) - (holdsItself ? 1 : 0);
  }

  /**
   * Returns what {@code reading} makes of the rows with partners, or {@code none} if no key fits.
   */
  <R> R search(
      JoinIndex<T> index,
      JoinSearcher<T> searcher,
      int leftId,
      T query,
      Function<NeighbourRows, R> reading,
      R none) {
    int group = keys.group(leftId);
    if (group < 0) {
      return none;
    }
    try {
      return reading.apply(
          searcher.search(query, group, 0, row -> partners(index, row, leftId), Integer.MAX_VALUE));
    } catch (InvalidObjectException fault) {
      throw fault.at("query", leftId);
    }
  }
}
