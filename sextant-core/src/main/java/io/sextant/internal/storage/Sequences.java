package io.sextant.internal.storage;

import io.sextant.internal.run.Workers;

/**
 * Rows of whole numbers, of any lengths, end to end.
 *
 * @param starts where each row starts among the values, and then where the last one ends
 * @param runs a long for each run of 64 rows: if the rows have one length, the first one's start
 *     above that length, else -1. It is small enough to stay cached, which the starts are not.
 */
public record Sequences(int size, Numbers starts, Column runs, Numbers values) {
  private static final int RUN = 64;
  private static final int LENGTH_BITS = 16;
  private static final int LENGTH_MASK = (1 << LENGTH_BITS) - 1;

  public long start(int row) {
    long run = run(row);
    return run < 0
        ? starts.get(row)
        : (run >>> LENGTH_BITS) + (run & LENGTH_MASK) * (row & (RUN - 1));
  }

  public int length(int row) {
    long run = run(row);
    return (int) (run < 0 ? starts.get(row + 1L) - starts.get(row) : run & LENGTH_MASK);
  }

  public double meanLength() {
    return (double) starts.get(size) / Math.max(1, size);
  }

  private long run(int row) {
    return runs.getLong(Integer.toUnsignedLong(row) / RUN * Long.BYTES);
  }

  /** Copies a row to the start of {@code out}, and returns its length. */
  public int read(int row, int[] out) {
    long start = start(row);
    int length = length(row);
    values.read(start, length, out);
    return length;
  }

  public long hash(int row) {
    return values.column().hash(start(row) * values.width(), (long) length(row) * values.width());
  }

  public boolean same(int row, int other) {
    long width = values.width();
    return length(row) == length(other)
        && values.column().same(start(row) * width, start(other) * width, length(row) * width);
  }

  /** Returns a copy of the given rows, in the given order. */
  public Sequences select(int[] rows, Workers workers) {
    int[] lengths = new int[rows.length];
    workers.split(
        rows.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            lengths[i] = length(rows[i]);
          }
        });
    long total = 0;
    for (int length : lengths) {
      total += length;
    }
    long width = values.width();
    Column copy = Column.allocate(total * width);
    Sequences selected = of(lengths, new Numbers(copy, values.width(), values.mask()));
    workers.split(
        rows.length,
        (from, to) -> {
          long end = selected.start(from) * width;
          for (int i = from; i < to; end += lengths[i++] * width) {
            copy.write(end, values.column(), start(rows[i]) * width, lengths[i] * width);
          }
        });
    return selected;
  }

  /** Cuts {@code values} into rows of the given lengths. */
  public static Sequences of(int[] lengths, Numbers values) {
    long largest = values.bytes() / values.width();
    Numbers.Writer starts = new Numbers.Writer(lengths.length + 1L, largest);
    long[] runs = new long[Math.ceilDiv(lengths.length, RUN)];
    long end = 0;
    for (int row = 0; row < lengths.length; row++) {
      if (row % RUN == 0) {
        runs[row / RUN] = lengths[row] > LENGTH_MASK ? -1 : end << LENGTH_BITS | lengths[row];
      } else if (lengths[row] != lengths[row - 1]) {
        runs[row / RUN] = -1;
      }
      starts.add(end);
      end += lengths[row];
    }
    starts.add(end);
    Column runColumn = Column.allocate((long) runs.length * Long.BYTES);
    runColumn.write(0, runs, 0, runs.length);
    return new Sequences(lengths.length, starts.finish(), runColumn, values);
  }

  public long bytes() {
    return starts.bytes() + runs.bytes() + values.bytes();
  }
}
