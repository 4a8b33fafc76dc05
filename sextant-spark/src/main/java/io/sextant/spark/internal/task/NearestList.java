package io.sextant.spark.internal.task;

import io.sextant.internal.search.RowMatch;
import io.sextant.internal.search.RowMatches;
import io.sextant.spark.internal.item.Link;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An item's nearest partners so far, by distance and then by number.
 *
 * @param counted whether an entry holds how many partners lie at its distance, and not one's number
 * @param entries each a distance and a long
 */
@SuppressWarnings("ArrayRecordComponent")
public // Never compared.
record NearestList(long left, boolean counted, byte[] entries) {
  private static final int ENTRY = Double.BYTES + Long.BYTES;

  /** Keeps those of the matches that are wanted. */
  static NearestList of(long left, boolean counted, RowMatches matches, JoinLimits wanted) {
    matches.finish(Long.MAX_VALUE);
    int size = 0;
    for (long partners = 0; size < matches.size(); size++) {
      RowMatch match = matches.get(size);
      if (partners >= wanted.k()
          && !(wanted.ties() && match.distance() == matches.get(size - 1).distance())) {
        break;
      }
      partners += counted ? match.id() : 1;
    }
    ByteBuffer entries = ByteBuffer.allocate(size * ENTRY);
    for (RowMatch match : matches.subList(0, size)) {
      entries.putDouble(match.distance()).putLong(match.id());
    }
    return new NearestList(left, counted, entries.array());
  }

  /** Merges two lists of one item, which have no partner in common. */
  public NearestList merge(NearestList other, JoinLimits wanted) {
    RowMatches matches = new RowMatches();
    for (NearestList list : List.of(this, other)) {
      for (int rank = 0; rank < list.size(); rank++) {
        matches.add(0, list.value(rank), list.distance(rank));
      }
    }
    return of(left, counted, matches, wanted);
  }

  int size() {
    return entries.length / ENTRY;
  }

  private double distance(int rank) {
    return ByteBuffer.wrap(entries).getDouble(rank * ENTRY);
  }

  private long value(int rank) {
    return ByteBuffer.wrap(entries).getLong(rank * ENTRY + Double.BYTES);
  }

  public long count(JoinLimits wanted) {
    return counted
        ? Math.min(wanted.most(), IntStream.range(0, size()).mapToLong(this::value).sum())
        : size();
  }

  /** Returns the distance of the k-th partner, or infinity if there are fewer. */
  double kthDistance(JoinLimits wanted) {
    return count(wanted) < wanted.k() ? Double.POSITIVE_INFINITY : distance(size() - 1);
  }

  public Iterator<Link> links() {
    return IntStream.range(0, size())
        .mapToObj(rank -> new Link(left, value(rank), distance(rank)))
        .iterator();
  }
}
