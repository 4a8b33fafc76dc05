package io.sextant.table;

import io.sextant.io.ColumnBatch;
import io.sextant.io.OutputFile;
import io.sextant.io.OutputFormat;
import io.sextant.io.TableWriter;
import io.sextant.table.internal.Request;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rows that an operation gives. A search or a join runs each time that its rows are asked for,
 * and hands them over as it finds them, so they need not fit in memory.
 */
public final class Result {
  /** Takes the rows in order, on one thread at a time. It may keep each batch. */
  public interface BatchConsumer {
    /** Takes the next rows. */
    void accept(ColumnBatch batch) throws IOException;
  }

  /** Hands something over, or writes it. */
  interface Producer<T> {
    void sendTo(T target) throws IOException;
  }

  /** Enough rows for a page of Parquet, and few enough to stay in the cache. */
  static final int BATCH_ROWS = 4096;

  private final Request request;
  private final JobStatistics statistics;
  private final List<Path> inputs;
  private final Producer<BatchConsumer> rows;
  private final @Nullable Producer<OutputStream> array;
  private final @Nullable Producer<Sextant.CopyTarget> copy;

  /** The rows come in at least one batch. An {@code array} writes them as npy or ivecs. */
  Result(TableJob job, Producer<BatchConsumer> rows, @Nullable Producer<OutputStream> array) {
    this(job, rows, array, null);
  }

  Result(
      TableJob job,
      Producer<BatchConsumer> rows,
      @Nullable Producer<OutputStream> array,
      @Nullable Producer<Sextant.CopyTarget> copy) {
    this(job.request, job.statistics, job.paths(), rows, array, copy);
  }

  Result(
      Request request,
      JobStatistics statistics,
      List<Path> inputs,
      Producer<BatchConsumer> rows,
      @Nullable Producer<OutputStream> array,
      @Nullable Producer<Sextant.CopyTarget> copy) {
    this.request = request;
    this.statistics = statistics;
    this.inputs = inputs;
    this.copy = copy;
    this.rows = rows;
    this.array = array;
  }

  static Result of(TableJob job, ColumnBatch all) {
    return new Result(job, consumer -> consumer.accept(all), null);
  }

  /**
   * Returns rows for all of {@code size} records, which {@code slice} makes from a range's ends.
   */
  static Producer<BatchConsumer> inSlices(
      TableJob job, int size, BiFunction<Integer, Integer, ColumnBatch> slice) {
    return consumer -> {
      for (int start = 0; start == 0 || start < size; start += BATCH_ROWS) {
        job.request.execution().progress().update("writing", start, size);
        consumer.accept(slice.apply(start, Math.min(size, start + BATCH_ROWS)));
      }
    };
  }

  /** Hands over the rows. There is at least one batch, which shows the columns. */
  public void forEach(BatchConsumer consumer) throws IOException {
    try {
      rows.sendTo(consumer);
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  /** Returns all the rows. */
  public ColumnBatch collect() throws IOException {
    List<ColumnBatch> batches = new ArrayList<>();
    forEach(batches::add);
    return ColumnBatch.concat(batches);
  }

  /**
   * Writes a file, whole or not at all, in the format that its extension or the settings give. An
   * anti join writes a {@linkplain #copy copy} of its left file.
   */
  public void write(Path file) throws IOException {
    Spec spec = request.spec();
    OutputFormat format = copy != null ? null : Outputs.format(request.operation(), spec, file);
    Outputs.checkPath("the output", file, inputs);
    try (OutputFile out = OutputFile.create(file)) {
      if (format != null) {
        write(out.stream(), format);
      } else {
        copy(original -> {
          Outputs.checkCopy(original, spec, file);
          return out.stream();
        });
      }
      out.commit();
    }
  }

  /**
   * Copies an anti join's left file with only its unmatched records, as {@link Sextant#dedupe}
   * copies, and leaves the stream open. The rows of such a join have only those records' ids, texts
   * and kept cells.
   */
  public void copy(Sextant.CopyTarget target) throws IOException {
    UsageException.check(
        copy != null, "only a join with `how=anti`, and no `count`, copies a file");
    Objects.requireNonNull(copy).sendTo(target);
  }

  /** Writes the rows, and leaves the stream open. Nothing is written before the first is found. */
  public void write(OutputStream out, OutputFormat format) throws IOException {
    Spec spec = request.spec();
    Outputs.format(request.operation(), spec.with(Setting.OUTPUT_FORMAT, format), null);
    if (format == OutputFormat.NPY || format == OutputFormat.IVECS) {
      UsageException.check(array != null, "these rows cannot be written as " + format);
      Objects.requireNonNull(array).sendTo(out);
    } else {
      List<BatchWriter> opened = new ArrayList<>(1);
      forEach(batch -> {
        if (opened.isEmpty()) {
          TableWriter table = format.open(out, batch.header(), spec.is(Setting.RAW));
          opened.add(new BatchWriter(table, request.execution()));
        }
        opened.getFirst().add(batch);
      });
      noteGuarded(opened.getFirst().finish());
    }
    statistics.lap("write_seconds");
  }

  private void noteGuarded(long cells) {
    if (cells > 0) {
      request.note(
          (cells == 1 ? "1 cell" : cells + " cells")
              + " got an apostrophe in front, so that no spreadsheet runs a formula; `raw=true` leaves it out");
    }
  }

  /** Returns the operation's figures, which are complete once its rows have been handed over. */
  public JobStatistics statistics() {
    return statistics;
  }
}
