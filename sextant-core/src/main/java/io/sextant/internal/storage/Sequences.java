package io.sextant.internal.storage;

import io.sextant.internal.run.Workers;
import java.util.function.IntFunction;
import java.util.function.Supplier;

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

  // These two go by the starts alone. Each read that is spared also shortens the JIT's work.

  public long hash(int row) {
    long start = starts.get(row) * values.width();
    return values.column().hash(start, starts.get(row + 1L) * values.width() - start);
  }

  public boolean same(int row, int other) {
    long start = starts.get(row);
    long otherStart = starts.get(other);
    long length = starts.get(row + 1L) - start;
    long width = values.width();
    return starts.get(other + 1L) - otherStart == length
        && values.column().same(start * width, otherStart * width, length * width);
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

    long width = values.width();
    Column copy = Column.allocate(total(lengths) * width);
    Sequences selected = of(lengths, new Numbers(copy, values.width(), values.mask()), workers);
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

  /**
   * Packs rows of the given lengths, whose values are at most {@code largest}.
   *
   * @param perThread gives each thread a function from a row to an array that starts with it
   */
  public static Sequences write(
      int[] lengths, long largest, Workers workers, Supplier<IntFunction<int[]>> perThread) {
    Sequences rows = of(lengths, Numbers.allocate(total(lengths), largest), workers);
    workers.splitWith(
        lengths.length,
        () -> {
          IntFunction<int[]> source = perThread.get();
          return (from, to) -> {
            Numbers.Writer writer = new Numbers.Writer(rows.values, rows.start(from));
            for (int row = from; row < to; row++) {
              writer.addAll(source.apply(row), lengths[row]);
            }
            writer.finish();
          };
        });
    return rows;
  }

  private static long total(int[] lengths) {
    return total(lengths, 0, lengths.length);
  }

  private static long total(int[] lengths, int from, int to) {
    long total = 0;
    for (int row = from; row < to; row++) {
      total += lengths[row];
    }
    return total;
  }

  /** Cuts {@code values} into rows of the given lengths. */
  public static Sequences of(int[] lengths, Numbers values, Workers workers) {
    int size = lengths.length;
    long[] firsts = new long[size / RUN + 1];
    for (int run = 1; run < firsts.length; run++) {
      firsts[run] = firsts[run - 1] + total(lengths, (run - 1) * RUN, run * RUN);
    }
    Numbers starts = Numbers.allocate(size + 1L, values.bytes() / values.width());
    long[] runs = new long[firsts.length];
    workers.split(
        runs.length,
        (from, to) -> {
          Numbers.Writer writer = new Numbers.Writer(starts, (long) from * RUN);
          for (int run = from; run < to; run++) {
            runs[run] = writeRun(lengths, run * RUN, firsts[run], writer);
          }
          writer.finish();
        });
    Column runColumn = Column.allocate((long) runs.length * Long.BYTES);
    runColumn.write(0, runs, 0, runs.length);
    return new Sequences(size, starts, runColumn, values);
  }

  /** Writes a run's starts, and after the last row its end. Returns the run's summary. */
  private static long writeRun(int[] lengths, int first, long start, Numbers.Writer starts) {
    int count = Math.min(RUN, lengths.length - first);
    int length = count == 0 ? 0 : lengths[first];
    int differences = length & ~LENGTH_MASK;
    long end = start;
    for (int row = first; row < first + count; end += lengths[row++]) {
      starts.add(end);
      differences |= lengths[row] ^ length;
    }
    if (count < RUN) {
      starts.add(end);
    }
    return differences == 0 ? start << LENGTH_BITS | length : -1;
  }

  public long bytes() {
    return starts.bytes() + runs.bytes() + values.bytes();
  }
}
