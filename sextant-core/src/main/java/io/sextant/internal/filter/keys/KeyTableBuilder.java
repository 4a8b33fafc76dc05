package io.sextant.internal.filter.keys;

import static io.sextant.internal.filter.keys.KeyTable.ENTRY_BYTES;

import io.sextant.internal.metric.key.KeyList;
import io.sextant.internal.metric.key.Keys;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import java.util.Arrays;

/**
 * Sorts entries into buckets in two steps that both stay in the cache: chunks of rows are scattered
 * into partitions of neighbouring buckets, and then each partition is sorted in place. Beside the
 * table it needs, for a while, 6 bytes an entry and 8 a row.
 */
final class KeyTableBuilder<T> {
  private static final String STAGE = "indexing keys";
  private static final int MOST_CHUNKS = 256;
  private static final int FEWEST_CHUNK_ROWS = 4096;
  private static final int PARTITION_ENTRIES = 1 << 15;

  private final Keys.Scheme<T> scheme;
  private final int rows;
  private final Buckets buckets;
  private final int chunkRows;
  private final int partitions;

  /** The bits that tell a partition's buckets apart. */
  private final int slotBits;

  KeyTableBuilder(Keys.Scheme<T> scheme, int rows, Buckets buckets) {
    this.scheme = scheme;
    this.rows = rows;
    this.buckets = buckets;
    chunkRows = Math.max(FEWEST_CHUNK_ROWS, Math.ceilDiv(rows, MOST_CHUNKS));
    int partitionBits =
        Math.clamp(
            Buckets.log2((long) rows * scheme.keysPerRow() / PARTITION_ENTRIES),
            Math.max(0, buckets.bits() - Character.SIZE),
            Math.min(buckets.bits(), Buckets.MOST_BITS - Character.SIZE));
    partitions = 1 << partitionBits;
    slotBits = buckets.bits() - partitionBits;
  }

  KeyTable<T> build(double crowding, Workers workers) {
    RowChunk[] chunks = new RowChunk[Math.ceilDiv(rows, chunkRows)];
    workers.forEach(STAGE, chunks.length, () -> chunkReader(chunks));
    int[] partitionStarts = layOut(chunks);
    int total = partitionStarts[partitions];
    Column entries = Column.allocate((long) total * ENTRY_BYTES);
    char[] slots = new char[total];
    Workers.Steps scatterer =
        (from, to) -> {
          for (int chunk = from; chunk < to; chunk++) {
            scatter(chunks[chunk], entries, slots);
          }
        };
    workers.silent().forEach(STAGE, chunks.length, () -> scatterer);
    Column starts = Column.allocate((buckets.count() + 1L) * Integer.BYTES);
    workers
        .silent()
        .forEach(STAGE, partitions, () -> new Sorter(partitionStarts, slots, entries, starts));
    starts.setInt((long) buckets.count() * Integer.BYTES, total);
    return new KeyTable<>(scheme, rows, buckets, crowding, starts, entries);
  }

  /** The keys of a run of rows. */
  private static final class RowChunk {
    final int firstRow;
    final long[] sketches;

    /** The bucket of each key. That of a row's last key has its bits inverted. */
    final int[] buckets;

    /** For each partition, the number of the chunk's entries, and later where the next one goes. */
    final int[] places;

    int size;

    RowChunk(int firstRow, int rows, int keysPerRow, int partitions) {
      this.firstRow = firstRow;
      sketches = new long[rows];
      buckets = new int[rows * keysPerRow];
      places = new int[partitions];
    }
  }

  private Workers.Steps chunkReader(RowChunk[] chunks) {
    Keys.Reader<T> reader = scheme.newReader();
    KeyList keys = new KeyList(Integer.MAX_VALUE);
    return (from, to) -> {
      for (int index = from; index < to; index++) {
        int first = index * chunkRows;
        int count = Math.min(chunkRows, rows - first);
        RowChunk chunk = new RowChunk(first, count, scheme.keysPerRow(), partitions);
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

  private void add(KeyList keys, RowChunk chunk) {
    for (int i = 0; i < keys.size(); i++) {
      int bucket = buckets.of(keys.key(i));
      chunk.places[bucket >>> slotBits]++;
      chunk.buckets[chunk.size + i] = bucket;
    }
    chunk.size += keys.size();
    chunk.buckets[chunk.size - 1] ^= -1;
  }

  /** Turns the counts into places, and returns where each partition starts. */
  private int[] layOut(RowChunk[] chunks) {
    int[] partitionStarts = new int[partitions + 1];
    int total = 0;
    for (int partition = 0; partition < partitions; partition++) {
      for (RowChunk chunk : chunks) {
        int count = chunk.places[partition];
        chunk.places[partition] = total;
        total += count;
      }
      partitionStarts[partition + 1] = total;
    }
    return partitionStarts;
  }

  private void scatter(RowChunk chunk, Column entries, char[] slots) {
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

  /** A counting sort of one partition at a time, in arrays, which are quick before the JIT. */
  private final class Sorter implements Workers.Steps {
    private static final int ENTRY_INTS = ENTRY_BYTES / Integer.BYTES;

    private final int[] partitionStarts;
    private final char[] slots;
    private final Column entries;
    private final Column starts;
    private final int[] firsts = new int[(1 << slotBits) + 1];
    private final int[] filled = new int[1 << slotBits];
    private int[] unsorted = {};
    private int[] sorted = {};

    Sorter(int[] partitionStarts, char[] slots, Column entries, Column starts) {
      this.partitionStarts = partitionStarts;
      this.slots = slots;
      this.entries = entries;
      this.starts = starts;
    }

    @Override
    public void run(int from, int to) {
      for (int partition = from; partition < to; partition++) {
        int first = partitionStarts[partition];
        int size = partitionStarts[partition + 1] - first;
        int ints = Math.multiplyExact(size, ENTRY_INTS);
        if (sorted.length < ints) {
          unsorted = new int[ints];
          sorted = new int[ints];
        }
        entries.read((long) first * ENTRY_BYTES, unsorted, 0, ints);
        placeBuckets(first, size);
        sort(first, size);
        starts.write(((long) partition << slotBits) * Integer.BYTES, firsts, 0, filled.length);
        entries.write((long) first * ENTRY_BYTES, sorted, 0, ints);
      }
    }

    private void placeBuckets(int first, int size) {
      Arrays.fill(firsts, 0);
      for (int i = 0; i < size; i++) {
        firsts[slots[first + i] + 1]++;
      }
      firsts[0] = first;
      for (int slot = 0; slot < filled.length; slot++) {
        firsts[slot + 1] += firsts[slot];
      }
    }

    /** Lays out each bucket as {@link KeyTable} reads it: the sketches, and then the rows. */
    private void sort(int first, int size) {
      Arrays.fill(filled, 0);
      for (int i = 0; i < size; i++) {
        int slot = slots[first + i];
        int bucket = (firsts[slot] - first) * ENTRY_INTS;
        int rank = filled[slot]++;
        sorted[bucket + 2 * rank] = unsorted[i * ENTRY_INTS];
        sorted[bucket + 2 * rank + 1] = unsorted[i * ENTRY_INTS + 1];
        sorted[bucket + 2 * (firsts[slot + 1] - firsts[slot]) + rank] =
            unsorted[i * ENTRY_INTS + 2];
      }
    }
  }
}
