package io.sextant.table;

import io.sextant.io.ColumnBatch;
import io.sextant.io.IndexSettings;
import io.sextant.io.SavedIndex;
import io.sextant.io.Source;
import io.sextant.run.Execution;
import io.sextant.run.Progress;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Rows to compare: a file, a saved index, or typed columns in memory. Nothing is read until an
 * operation runs, and then only the columns that its settings name.
 */
public final class Table {
  /** Null for values that are given as text. */
  final @Nullable Source source;

  final @Nullable Path path;
  final String name;
  final List<String> values;

  /** The records of a {@link TableIndex}, at one moment. */
  final @Nullable SavedIndex<?> held;

  private Table(String name, @Nullable Source source, @Nullable Path path, List<String> values) {
    this(name, source, path, values, null);
  }

  private Table(
      String name,
      @Nullable Source source,
      @Nullable Path path,
      List<String> values,
      @Nullable SavedIndex<?> held) {
    this.held = held;
    this.name = name;
    this.source = source;
    this.path = path;
    this.values = values;
  }

  /** Returns a file, a folder of Parquet files, or a saved index. */
  public static Table of(Path path) {
    return new Table(path.toString(), Source.of(path), path, List.of());
  }

  /** Returns a stream, or {@linkplain Source#of(String, Iterable) batches} that come in turn. */
  public static Table of(Source source) {
    return new Table(source.name(), source, null, List.of());
  }

  /** Returns columns in memory, which messages call {@code name}. */
  public static Table of(String name, ColumnBatch columns) {
    return of(Source.of(name, List.of(columns)));
  }

  /**
   * Returns queries as a user types them: each a text, hex digits, numbers with blanks or commas
   * between them, or the fields' values with commas or tabs between them. Messages call them {@code
   * name}.
   */
  public static Table ofQueries(String name, List<String> values) {
    return new Table(name, null, null, List.copyOf(values));
  }

  static Table of(SavedIndex<?> index) {
    return new Table(index.name(), Source.of(index.name(), List.of()), null, List.of(), index);
  }

  /** Returns the rows, whose reading can be cancelled. */
  Source rows(Execution execution, Progress reading) {
    UsageException.check(source != null, "only a search's queries can be given as values");
    UsageException.check(held == null, "this needs the records themselves, not an index");
    return Objects.requireNonNull(source)
        .reportingTo((stage, done, total) -> {
          if (execution.cancelled().getAsBoolean()) {
            throw new CancellationException();
          }
          reading.update(stage, done, total);
        });
  }

  boolean isIndex() {
    return held != null || index().isPresent();
  }

  /** Returns the settings of a table that {@linkplain #isIndex is an index}. */
  IndexSettings settings() throws IOException {
    return held != null ? held.settings() : IndexSettings.of(index().orElseThrow());
  }

  /** Returns the folder, if this is a saved index. */
  Optional<Path> index() {
    return Optional.ofNullable(path).filter(Outputs::isIndex);
  }
}
