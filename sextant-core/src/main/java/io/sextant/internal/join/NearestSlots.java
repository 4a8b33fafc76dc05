package io.sextant.internal.join;

import io.sextant.internal.run.Workers;
import io.sextant.internal.search.RowMatches;
import io.sextant.internal.storage.Column;

/**
 * Room for up to k partners of each of some objects. Threads may fill different slots at once. They
 * lie outside the heap, where the collector would copy them.
 */
final class NearestSlots {
  private static final int NO_MORE = -1;
  private static final int PARTNER_BYTES = Integer.BYTES + Double.BYTES;

  /** The slots of one column. Fresh memory is slow to clear, so all threads share that. */
  private static final int PIECE = 1 << 18;

  private final int k;
  private final Column[] pieces;

  /** The slot that was read last. */
  private final int[] readIds;

  private final double[] readDistances;

  NearestSlots(int slots, int k, Workers workers) {
    this.k = k;
    pieces = new Column[Math.ceilDiv(slots, PIECE)];
    workers.each(
        pieces.length,
        i ->
            pieces[i] =
                Column.allocate((long) Math.min(PIECE, slots - i * PIECE) * k * PARTNER_BYTES));
    readIds = new int[k];
    readDistances = new double[k];
  }

  void put(int slot, RowMatches matches) {
    for (int rank = 0; rank < matches.size(); rank++) {
      set(slot, rank, (int) matches.id(rank), matches.distance(rank));
    }
    end(slot, matches.size());
  }

  void put(int slot, int[] ids, double[] distances, int size) {
    for (int rank = 0; rank < size; rank++) {
      set(slot, rank, ids[rank], distances[rank]);
    }
    end(slot, size);
  }

  private void set(int slot, int rank, int id, double distance) {
    Column column = pieces[slot / PIECE];
    column.setInt(at(slot, rank), id);
    column.setLong(at(slot, rank) + Integer.BYTES, Double.doubleToRawLongBits(distance));
  }

  private void end(int slot, int size) {
    if (size < k) {
      pieces[slot / PIECE].setInt(at(slot, size), NO_MORE);
    }
  }

  private long at(int slot, int rank) {
    return ((long) (slot % PIECE) * k + rank) * PARTNER_BYTES;
  }

  /** Returns a view, which lasts until the next call. */
  Partners get(int slot, int left) {
    Column column = pieces[slot / PIECE];
    int size = 0;
    for (; size < k && (readIds[size] = column.getInt(at(slot, size))) != NO_MORE; size++) {
      readDistances[size] = Double.longBitsToDouble(column.getLong(at(slot, size) + Integer.BYTES));
    }
    return new Partners(left, readIds, readDistances, size);
  }
}
