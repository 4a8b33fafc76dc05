package io.sextant.table;

import io.sextant.io.ColumnBatch;
import io.sextant.io.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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

  private Table(String name, @Nullable Source source, @Nullable Path path, List<String> values) {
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

  /** Returns the folder, if this is a saved index. */
  Optional<Path> index() {
    return Optional.ofNullable(path).filter(Outputs::isIndex);
  }
}
