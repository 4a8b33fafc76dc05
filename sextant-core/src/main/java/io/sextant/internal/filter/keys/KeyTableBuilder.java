package io.sextant.internal.filter.keys;

import static io.sextant.internal.filter.keys.KeyTable.ENTRY_BYTES;

import io.sextant.internal.metric.key.KeyList;
import io.sextant.internal.metric.key.Keys;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import java.util.Arrays;

/**
 * Sorts entries into buckets in two steps that both stay in the cache: chunks of rows are dealt
 * into shelves of neighbouring buckets, and then each shelf is sorted in place. Beside the table it
 * needs, for a while, 6 bytes an entry and 8 a row.
 */
final class KeyTableBuilder<T> {
  private static final String STAGE = "indexing keys";
  private static final int MOST_CHUNKS = 256;
  private static final int FEWEST_CHUNK_ROWS = 4096;
  private static final int SHELF_ENTRIES = 1 << 15;

  private final Keys.Scheme<T> scheme;
  private final int rows;
  private final Buckets buckets;
  private final int chunkRows;
  private final int shelves;

  /** The bits that tell a shelf's buckets apart. */
  private final int slotBits;

  KeyTableBuilder(Keys.Scheme<T> scheme, int rows, Buckets buckets) {
    this.scheme = scheme;
    this.rows = rows;
    this.buckets = buckets;
    chunkRows = Math.max(FEWEST_CHUNK_ROWS, Math.ceilDiv(rows, MOST_CHUNKS));
    int shelfBits =
        Math.clamp(
            Buckets.log2((long) rows * scheme.keysPerRow() / SHELF_ENTRIES),
            Math.max(0, buckets.bits() - Character.SIZE),
            Math.min(buckets.bits(), Buckets.MOST_BITS - Character.SIZE));
    shelves = 1 << shelfBits;
    slotBits = buckets.bits() - shelfBits;
  }

  KeyTable<T> build(double crowding, Workers workers) {
    Chunk[] chunks = new Chunk[Math.ceilDiv(rows, chunkRows)];
    workers.forEach(STAGE, chunks.length, () -> chunkReader(chunks));
    int[] shelfStarts = layOut(chunks);
    int total = shelfStarts[shelves];
    Column entries = Column.allocate((long) total * ENTRY_BYTES);
    char[] slots = new char[total];
    Workers.Steps dealer =
        (from, to) -> {
          for (int chunk = from; chunk < to; chunk++) {
            deal(chunks[chunk], entries, slots);
          }
        };
    workers.silent().forEach(STAGE, chunks.length, () -> dealer);
    Column starts = Column.allocate((buckets.count() + 1L) * Integer.BYTES);
    workers.silent().forEach(STAGE, shelves, () -> new Sorter(shelfStarts, slots, entries, starts));
    starts.setInt((long) buckets.count() * Integer.BYTES, total);
    return new KeyTable<>(scheme, rows, buckets, crowding, starts, entries);
  }

  /** The keys of a run of rows. */
  private static final class Chunk {
    final int firstRow;
    final long[] sketches;

    /** The bucket of each key. That of a row's last key has its bits inverted. */
    final int[] buckets;

    /** For each shelf, the number of the chunk's entries, and later where the next one goes. */
    final int[] places;

    int size;

    Chunk(int firstRow, int rows, int keysPerRow, int shelves) {
      this.firstRow = firstRow;
      sketches = new long[rows];
      buckets = new int[rows * keysPerRow];
      places = new int[shelves];
    }
  }

  private Workers.Steps chunkReader(Chunk[] chunks) {
    Keys.Reader<T> reader = scheme.newReader();
    KeyList keys = new KeyList(Integer.MAX_VALUE);
    return (from, to) -> {
      for (int index = from; index < to; index++) {
        int first = index * chunkRows;
        int count = Math.min(chunkRows, rows - first);
        Chunk chunk = new Chunk(first, count, scheme.keysPerRow(), shelves);
        for (int i = 0; i < count; i++) {
          keys.clear();
          reader.readRow(first + i, keys);
          chunk.sketches[i] = keys.sketch();
          add(keys, chunk);
        }
        chunks[index] = chunk;
      }
    };
  }

  private void add(KeyList keys, Chunk chunk) {
    for (int i = 0; i < keys.size(); i++) {
      int bucket = buckets.of(keys.key(i));
      chunk.places[bucket >>> slotBits]++;
      chunk.buckets[chunk.size + i] = bucket;
    }
    chunk.size += keys.size();
    chunk.buckets[chunk.size - 1] ^= -1;
  }

  /** Turns the counts into places, and returns where each shelf starts. */
  private int[] layOut(Chunk[] chunks) {
    int[] shelfStarts = new int[shelves + 1];
    int total = 0;
    for (int shelf = 0; shelf < shelves; shelf++) {
      for (Chunk chunk : chunks) {
        int count = chunk.places[shelf];
        chunk.places[shelf] = total;
        total += count;
      }
      shelfStarts[shelf + 1] = total;
    }
    return shelfStarts;
  }

  private void deal(Chunk chunk, Column entries, char[] slots) {
    int row = 0;
    for (int i = 0; i < chunk.size; i++) {
      int ifLast = chunk.buckets[i] >> (Integer.SIZE - 1);
      int bucket = chunk.buckets[i] ^ ifLast;
      int place = chunk.places[bucket >>> slotBits]++;
      slots[place] = (char) (bucket & ((1 << slotBits) - 1));
      entries.setLong((long) place * ENTRY_BYTES, chunk.sketches[row]);
      entries.setInt((long) place * ENTRY_BYTES + Long.BYTES, chunk.firstRow + row);
      row -= ifLast;
    }
  }

  /** A counting sort of one shelf at a time. */
  private final class Sorter implements Workers.Steps {
    private final int[] shelfStarts;
    private final char[] slots;
    private final Column entries;
    private final Column starts;
    private final int[] firsts = new int[(1 << slotBits) + 1];
    private final int[] filled = new int[1 << slotBits];
    private long[] sketches = {};
    private int[] dealtRows = {};

    Sorter(int[] shelfStarts, char[] slots, Column entries, Column starts) {
      this.shelfStarts = shelfStarts;
      this.slots = slots;
      this.entries = entries;
      this.starts = starts;
    }

    @Override
    public void run(int from, int to) {
      for (int shelf = from; shelf < to; shelf++) {
        int first = shelfStarts[shelf];
        int size = shelfStarts[shelf + 1] - first;
        takeOut(first, size);
        placeBuckets(shelf, first);
        putBack(first, size);
      }
    }

    private void takeOut(int first, int size) {
      if (sketches.length < size) {
        sketches = new long[size];
        dealtRows = new int[size];
      }
      Arrays.fill(firsts, 0);
      for (int i = 0; i < size; i++) {
        long at = (long) (first + i) * ENTRY_BYTES;
        sketches[i] = entries.getLong(at);
        dealtRows[i] = entries.getInt(at + Long.BYTES);
        firsts[slots[first + i] + 1]++;
      }
    }

    private void placeBuckets(int shelf, int first) {
      firsts[0] = first;
      for (int slot = 0; slot < filled.length; slot++) {
        starts.setInt((((long) shelf << slotBits) + slot) * Integer.BYTES, firsts[slot]);
        firsts[slot + 1] += firsts[slot];
      }
    }

    private void putBack(int first, int size) {
      Arrays.fill(filled, 0);
      for (int i = 0; i < size; i++) {
        int slot = slots[first + i];
        long range = (long) firsts[slot + 1] << Integer.SIZE | firsts[slot];
        long rank = filled[slot]++;
        entries.setLong(KeyTable.sketchesAt(range) + rank * Long.BYTES, sketches[i]);
        entries.setInt(KeyTable.rowsAt(range) + rank * Integer.BYTES, dealtRows[i]);
      }
    }
  }
}
