package io.sextant.table;

import io.sextant.internal.run.Workers;
import io.sextant.io.ColumnBatch;
import io.sextant.io.TableWriter;
import io.sextant.run.Execution;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/** Gathers batches for a moment, formats them on all threads, and writes them in order. */
final class BatchWriter {
  /** Enough cells to repay starting the threads, unless the heap is small. */
  private static final long MOST_CELLS = Math.min(1 << 20, Runtime.getRuntime().maxMemory() >> 12);

  /** Rows that come slowly are not held back for longer than this. */
  private static final long MOST_NANOS = 50_000_000;

  /** A thread formats at most about this much of a batch. The rest is written directly. */
  private static final long PART_BYTES = Math.min(1 << 22, MOST_CELLS * 16);

  /** A batch's first rows, formatted. */
  private record Formatted(TableWriter.Part part, int rows) {}

  private final TableWriter table;
  private final Workers workers;
  private final List<ColumnBatch> waiting = new ArrayList<>();
  private long cells;
  private long written = System.nanoTime();

  BatchWriter(TableWriter table, Execution execution) {
    this.table = table;
    workers = new Workers(execution).silent();
  }

  void add(ColumnBatch batch) throws IOException {
    waiting.add(batch);
    cells += (long) batch.size() * batch.names().size();
    if (cells > MOST_CELLS || System.nanoTime() - written > MOST_NANOS) {
      flush();
    }
  }

  /** Finishes the table, and returns how many of its cells were guarded. */
  long finish() throws IOException {
    flush();
    table.close();
    return table.guardedCells();
  }

  private void flush() throws IOException {
    if (table instanceof TableWriter.Divisible whole) {
      try {
        workers.<Formatted>inOrder(
            "", waiting.size(), () -> formatter(whole.newFormatter()), this::append);
      } catch (UncheckedIOException e) {
        throw Objects.requireNonNull(e.getCause());
      }
    } else {
      for (ColumnBatch batch : waiting) {
        batch.writeTo(table);
      }
    }
    waiting.clear();
    cells = 0;
    written = System.nanoTime();
  }

  private IntFunction<Formatted> formatter(TableWriter.Formatter formatter) {
    return place -> {
      ColumnBatch batch = waiting.get(place);
      try {
        int rows = 0;
        while (rows < batch.size() && formatter.bytes() < PART_BYTES) {
          batch.writeRow(rows++, formatter.cells());
        }
        return new Formatted(formatter.takePart(), rows);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  private void append(Formatted formatted, int place) {
    ColumnBatch batch = waiting.get(place);
    try {
      formatted.part.append();
      for (int row = formatted.rows; row < batch.size(); row++) {
        batch.writeRow(row, table);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
