package io.sextant.spark.internal.task;

import io.sextant.internal.join.Partners;
import io.sextant.spark.internal.item.Link;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An item's nearest partners so far, by distance and then by number.
 *
 * @param counted whether an entry holds how many partners lie at its distance, and not one's number
 * @param entries each a distance and a long
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record NearestList(long left, boolean counted, byte[] entries) {
  private static final int ENTRY = Double.BYTES + Long.BYTES;

  /** Takes ids and the {@code numbers} that they stand for, or with null takes tallies. */
  static NearestList of(long left, Partners partners, long @Nullable [] numbers) {
    ByteBuffer entries = ByteBuffer.allocate(partners.size() * ENTRY);
    for (int rank = 0; rank < partners.size(); rank++) {
      int id = partners.id(rank);
      entries.putDouble(partners.distance(rank)).putLong(numbers == null ? id : numbers[id]);
    }
    return new NearestList(left, numbers == null, entries.array());
  }

  /** Merges two lists of one item, which have no partner in common, and keeps the nearest. */
  public NearestList merge(NearestList other, JoinLimits limits) {
    ByteBuffer merged = ByteBuffer.allocate(entries.length + other.entries.length);
    long partners = 0;
    double last = Double.NaN;
    for (int i = 0, j = 0; i < size() || j < other.size(); ) {
      boolean own = j == other.size() || (i < size() && isBefore(i, other, j));
      NearestList from = own ? this : other;
      int rank = own ? i++ : j++;
      if (partners >= limits.k() && !(limits.ties() && from.distance(rank) == last)) {
        break;
      }
      last = from.distance(rank);
      partners += counted ? from.value(rank) : 1;
      merged.put(from.entries, rank * ENTRY, ENTRY);
    }
    return new NearestList(left, counted, Arrays.copyOf(merged.array(), merged.position()));
  }

  private boolean isBefore(int rank, NearestList other, int otherRank) {
    return distance(rank) == other.distance(otherRank)
        ? value(rank) < other.value(otherRank)
        : distance(rank) < other.distance(otherRank);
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

  public long count(JoinLimits limits) {
    return counted
        ? Math.min(limits.most(), IntStream.range(0, size()).mapToLong(this::value).sum())
        : size();
  }

  /** Returns the distance of the k-th partner, or infinity if there are fewer. */
  double kthDistance(JoinLimits limits) {
    return count(limits) < limits.k() ? Double.POSITIVE_INFINITY : distance(size() - 1);
  }

  public Iterator<Link> links() {
    return IntStream.range(0, size())
        .mapToObj(rank -> new Link(left, value(rank), distance(rank)))
        .iterator();
  }
}
