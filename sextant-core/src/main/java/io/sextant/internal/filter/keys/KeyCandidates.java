package io.sextant.internal.filter.keys;

import io.sextant.internal.kernel.bits.SketchKernels;
import io.sextant.internal.metric.key.KeyList;
import io.sextant.internal.metric.key.Keys;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import java.util.Arrays;

/**
 * Offers the rows that a query's probes find. If the cut-off lies beyond what the keys reach, it
 * goes on to offer all the others, so the table is exact for any search.
 */
final class KeyCandidates<T> implements Candidates<T> {
  /** Probes whose cache misses overlap. */
  private static final int GROUP = 32;

  /** The processor prefetches the rest of a long bucket by itself. */
  private static final int TOUCHED_BYTES = 1024;

  /** Covers the rows of a short bucket, and what a vector reads past the last sketch. */
  private static final int TOUCHED_ROW_BYTES = 24;

  private static final int CACHE_LINE = 64;
  private static final int ENOUGH = 256;

  private final KeyTable<T> table;
  private final Column entries;
  private final SketchKernels kernels;
  private final Keys.Reader<T> reader;
  private final KeyList probes;
  private final long[] ranges = new long[GROUP];
  private final long[] lines = new long[GROUP * TOUCHED_BYTES / CACHE_LINE];

  /** A bit for each row that has been offered. Several probes can find one row. */
  private final long[] offered;

  /** The rows that probes have found, by which {@link #offered} is cleared. */
  private int[] found = new int[ENOUGH];

  private int foundCount;

  /** The entries that passed the sketch test, as the bytes at which their rows lie. */
  private long[] passed = new long[ENOUGH];

  private long sketch;
  private boolean ordered;
  private boolean exhausted;
  private double bound;
  private int nextProbe;
  private int nextRow;
  private int firstRow;

  @SuppressWarnings("unused") // It keeps the reads that fetch the buckets from being dropped.
  private int touched;

  KeyCandidates(KeyTable<T> table) {
    this.table = table;
    entries = table.entries();
    kernels = SketchKernels.select(table.crowding());
    reader = table.scheme().newReader();
    probes = new KeyList(mostProbes(table.rows()));
    offered = new long[Math.ceilDiv(table.rows(), Long.SIZE)];
  }

  /** Returns the number of probes at once beyond which a scan is quicker. */
  static int mostProbes(int rows) {
    return 4096 + Math.min(rows / 8, 1 << 20);
  }

  @Override
  public void start(T query, int wanted) {
    for (int i = 0; i < foundCount; i++) {
      offered[found[i] >>> 6] = 0;
    }
    foundCount = 0;
    sketch = reader.start(query);
    ordered = wanted > 0;
    exhausted = false;
    bound = 0;
    probes.clear();
    nextProbe = 0;
    nextRow = 0;
    firstRow = 0;
  }

  @Override
  public void narrow(int from, int to) {
    firstRow = from;
    nextRow = from & -Long.SIZE;
    reader.narrow(from);
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    if (remainingBound() > cutoff) {
      return false;
    }
    if (nextProbe == probes.size()) {
      if (exhausted) {
        return offerTheRest(batch);
      }
      listProbes(cutoff);
    }
    while (nextProbe < probes.size() && batch.size() < ENOUGH) {
      lookUp(Math.min(GROUP, probes.size() - nextProbe), batch);
    }
    return true;
  }

  @Override
  public double remainingBound() {
    return nextProbe < probes.size() ? bound : reader.floor();
  }

  /** Lists one round if the cut-off may fall, and otherwise all that it needs. */
  private void listProbes(double cutoff) {
    probes.clear();
    nextProbe = 0;
    bound = reader.floor();
    do {
      exhausted = !reader.probe(cutoff, probes);
    } while (!exhausted && !ordered && reader.floor() <= cutoff);
  }

  /** Each step is a short loop of its own, so that its cache misses overlap. */
  private void lookUp(int count, CandidateBatch batch) {
    for (int i = 0; i < count; i++) {
      ranges[i] = table.range(probes.key(nextProbe + i));
    }
    touch(count);
    int passing = 0;
    for (int i = 0; i < count; i++) {
      passing = sift(ranges[i], probes.slack(nextProbe + i), passing);
    }
    nextProbe += count;
    offer(passing, batch);
  }

  /**
   * Reads a byte of each cache line of the buckets' sketches, since Java has no prefetch. The lines
   * are listed first, since a loop for each bucket would end on a branch that is hard to predict.
   */
  private void touch(int count) {
    int listed = 0;
    for (int i = 0; i < count; i++) {
      long from = KeyTable.sketchesAt(ranges[i]) & -CACHE_LINE;
      long to = Math.min(from + TOUCHED_BYTES - 1, KeyTable.rowsAt(ranges[i]) + TOUCHED_ROW_BYTES);
      for (long line = from; line <= to; line += CACHE_LINE) {
        lines[listed++] = line;
      }
    }
    int sum = 0;
    for (int i = 0; i < listed; i++) {
      sum += entries.touch(lines[i]);
    }
    touched = sum;
  }

  private int sift(long range, int slack, int passing) {
    int size = KeyTable.size(range);
    if (passed.length < passing + size) {
      passed = Arrays.copyOf(passed, 2 * passing + size);
    }
    long sketchesAt = KeyTable.sketchesAt(range);
    long rowsAt = KeyTable.rowsAt(range);
    for (int first = unneeded(rowsAt, size); first < size; first += Long.SIZE) {
      long at = sketchesAt + (long) first * Long.BYTES;
      long near = kernels.near(entries, at, Math.min(Long.SIZE, size - first), sketch, slack);
      for (; near != 0; near &= near - 1) {
        passed[passing++] =
            rowsAt + (first + (long) Long.numberOfTrailingZeros(near)) * Integer.BYTES;
      }
    }
    return passing;
  }

  /** Returns a number of a long bucket's first entries that all lie before the first needed row. */
  private int unneeded(long rowsAt, int size) {
    int low = 0;
    for (int high = firstRow == 0 ? 0 : size; high - low > Long.SIZE; ) {
      int middle = (low + high) >>> 1;
      if (entries.getInt(rowsAt + (long) middle * Integer.BYTES) < firstRow) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private void offer(int passing, CandidateBatch batch) {
    if (found.length < foundCount + passing) {
      found = Arrays.copyOf(found, 2 * foundCount + passing);
    }
    int first = foundCount;
    for (int i = 0; i < passing; i++) {
      found[first + i] = entries.getInt(passed[i]);
    }
    int end = first;
    for (int i = 0; i < passing; i++) {
      int row = found[first + i];
      long word = offered[row >>> 6];
      offered[row >>> 6] = word | 1L << row;
      found[end] = row;
      end += (int) (~word >>> row) & 1;
    }
    foundCount = end;
    for (int i = first; i < end; i++) {
      batch.add(found[i], bound);
    }
  }

  private boolean offerTheRest(CandidateBatch batch) {
    while (nextRow < table.rows() && batch.size() < ENOUGH) {
      int count = Math.min(Long.SIZE, table.rows() - nextRow);
      batch.addAll(nextRow, ~offered[nextRow >>> 6] & (-1L >>> -count), reader.floor());
      nextRow += count;
    }
    return batch.size() > 0;
  }
}
