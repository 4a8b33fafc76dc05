package io.sextant.io.internal.format.parquet;

import dev.hardwood.InputFile;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.FileSchema;
import io.sextant.io.InputException;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** An open Parquet file, or a folder of parts, whose footers have been checked. */
final class ParquetFile {
  /** Hardwood would tell standard error what it found in the JVM. Loggers are weakly held. */
  private static final Logger LOG = Logger.getLogger("dev.hardwood");

  /** The values that a batch has, over all its columns. */
  private static final int BATCH_VALUES = 1 << 16;

  private static final int LEAST_BATCH_ROWS = 16;

  final ParquetFileReader reader;
  private final String name;
  private final List<RowGroup> groups = new ArrayList<>();

  interface Call<R> {
    R call() throws IOException;
  }

  private ParquetFile(Input input) throws IOException {
    name = input.name();
    List<InputFile> parts = new ArrayList<>();
    for (Path part : input.parts()) {
      parts.add(
          new Mapped(String.valueOf(part.getFileName()), input.closing(FileChannel.open(part))));
    }
    if (parts.isEmpty()) {
      parts.add(new Mapped(name, input.channel()));
    }
    reader = input.closing(ParquetFileReader.openAll(parts));
    for (int part = 0; part < parts.size(); part++) {
      FileMetaData footer = reader.getFileMetaData(part);
      if (!FileSchema.fromSchemaElements(footer.schema())
          .getColumns()
          .equals(schema().getColumns())) {
        throw new InputException(
            name,
            ("its parts " + parts.getFirst().name() + " and " + parts.get(part).name())
                + " have different columns; name one of them");
      }
      groups.addAll(footer.rowGroups());
    }
  }

  static ParquetFile open(Input input) throws IOException {
    silenceLibrary();
    return guarded(input.name(), () -> new ParquetFile(input));
  }

  /** Leaves alone a level that the application has set. */
  static void silenceLibrary() {
    if (LOG.getLevel() == null) {
      LOG.setLevel(Level.OFF);
    }
  }

  /** Hardwood meets damage with unchecked exceptions of many classes. */
  static <R> R guarded(String place, Call<R> call) throws IOException {
    try {
      return call.call();
    } catch (RuntimeException e) {
      throw InputErrors.damaged(place, "Parquet", e);
    }
  }

  FileSchema schema() {
    return reader.getFileSchema();
  }

  long rows() {
    return groups.stream().mapToLong(RowGroup::numRows).sum();
  }

  /** Returns the codec of the first column, or Snappy if there are no rows. */
  CompressionCodec codec() {
    return groups.isEmpty()
        ? CompressionCodec.SNAPPY
        : groups.getFirst().columns().getFirst().metaData().codec();
  }

  /** Checks that these columns can be read, and returns how many of their rows make a batch. */
  int prepare(BitSet columns) throws InputException {
    double values = 1;
    for (RowGroup group : groups) {
      for (int column : columns.stream().toArray()) {
        ColumnChunk chunk = group.columns().get(column);
        ColumnMetaData stored = chunk.metaData();
        if (stored.codec() == CompressionCodec.BROTLI || stored.codec() == CompressionCodec.LZO) {
          throw new InputException(
              name,
              ("it is compressed with " + stored.codec() + ", which Sextant cannot read;")
                  + " save it with snappy, zstd, gzip or lz4");
        }
        values += (double) stored.numValues();
      }
    }
    return Math.clamp((long) (BATCH_VALUES * (rows() / values)), LEAST_BATCH_ROWS, BATCH_VALUES);
  }

  /** Starts to read these leaf columns, and any others that share a path with one. */
  ColumnReaders scan(BitSet columns) throws IOException {
    String[] paths =
        columns.stream()
            .mapToObj(column -> String.join(".", schema().getColumn(column).fieldPath().elements()))
            .toArray(String[]::new);
    return reader
        .buildColumnReaders(ColumnProjection.columns(paths))
        .batchSize(prepare(columns))
        .build();
  }

  /** A channel that its {@link Input} closes. Mapping takes no heap, whatever a footer claims. */
  private record Mapped(String name, FileChannel channel) implements InputFile {
    @Override
    public void open() {}

    @Override
    public ByteBuffer readRange(long offset, int length) throws IOException {
      if (length == 0) { // Hardwood would ask again for ever.
        throw new IllegalStateException("a page runs past the end of its column");
      } else if (offset > channel.size() - length) {
        throw new EOFException();
      }
      return channel.map(FileChannel.MapMode.READ_ONLY, offset, length);
    }

    @Override
    public long length() throws IOException {
      return channel.size();
    }

    @Override
    public void close() {}
  }
}
