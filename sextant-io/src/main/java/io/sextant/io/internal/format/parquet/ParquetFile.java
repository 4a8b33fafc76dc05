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
import dev.hardwood.schema.SchemaNode;
import io.sextant.io.InputException;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.PartFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/** An open Parquet file, or a folder of parts, whose footers have been checked. */
final class ParquetFile {
  /** The values that a batch has, over all its columns. */
  private static final int BATCH_VALUES = 1 << 16;

  private static final int LEAST_BATCH_ROWS = 16;
  private static final int LEAST_MAPPED_BYTES = 1 << 17;

  final ParquetFileReader reader;
  final List<InputFile> parts = new ArrayList<>();

  /** The names of the leaf columns, and then of the implied ones. */
  final List<String> names = new ArrayList<>();

  final List<ImpliedColumn> implied = new ArrayList<>();
  final PandasIndex index;
  private final String name;
  private final List<RowGroup> groups = new ArrayList<>();

  interface Call<R> {
    R call() throws IOException;
  }

  private ParquetFile(Input input) throws IOException {
    name = input.name();
    for (PartFile part : input.parts()) {
      parts.add(new Unopened(part.file()));
    }
    if (parts.isEmpty()) {
      parts.add(new MappedFile(name, input.channel()));
    }
    reader = input.closing(ParquetFileReader.openAll(parts));
    long[] ends = new long[parts.size()];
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
      ends[part] =
          (part == 0 ? 0 : ends[part - 1])
              + footer.rowGroups().stream().mapToLong(RowGroup::numRows).sum();
    }
    schema().getRootNode().children().forEach(field -> addNames(field, field.name()));
    if (!input.parts().isEmpty()) {
      // polars also stores a partition's columns in its files.
      input.parts().getFirst().partition().keySet().stream()
          .filter(column -> !names.contains(column))
          .forEach(column -> add(ImpliedColumn.ofPartition(column, input.parts(), ends)));
    }
    index = PandasIndex.of(metadata().getOrDefault(PandasIndex.KEY, ""), rows(), names);
    Optional.ofNullable(index.range())
        .ifPresent(range ->
            add(new ImpliedColumn(range.name(), true, row -> range.start() + row * range.step())));
  }

  private void add(ImpliedColumn column) {
    implied.add(column);
    names.add(column.name());
  }

  /** Names a struct's fields as in {@code address.city}, and skips the levels that a list adds. */
  private void addNames(SchemaNode node, String path) {
    if (!(node instanceof SchemaNode.GroupNode group)) {
      names.add(path);
    } else if (group.isList() && group.getListElement() != null) {
      addNames(group.getListElement(), path);
    } else {
      for (SchemaNode child : group.children()) {
        addNames(child, group.isMap() ? path : path + "." + child.name());
      }
    }
  }

  static ParquetFile open(Input input) throws IOException {
    input.closing(new QuietLog());
    return guarded(input.name(), () -> new ParquetFile(input));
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

  Map<String, String> metadata() {
    return reader.getFileMetaData().keyValueMetadata();
  }

  /** Returns the path by which Hardwood knows a leaf column. */
  String path(int column) {
    return String.join(".", schema().getColumn(column).fieldPath().elements());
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
    String[] paths = columns.stream().mapToObj(this::path).toArray(String[]::new);
    return reader
        .buildColumnReaders(ColumnProjection.columns(paths))
        .batchSize(prepare(columns))
        .build();
  }

  /** A part that is opened for each read, since a process may have few files open at once. */
  private record Unopened(Path file) implements InputFile {
    @Override
    public String name() {
      return file.toString();
    }

    @Override
    public void open() {}

    @Override
    public ByteBuffer readRange(long offset, int length) throws IOException {
      try (FileChannel channel = FileChannel.open(file)) {
        // A process may also have only so many mappings, which last until a garbage collection.
        if (length > 0 && length < LEAST_MAPPED_BYTES) {
          ByteBuffer bytes = ByteBuffer.allocate(length);
          IOUtils.readFully(channel.position(offset), bytes);
          return bytes.flip();
        }
        return new MappedFile(name(), channel).readRange(offset, length);
      }
    }

    @Override
    public long length() throws IOException {
      return Files.size(file);
    }

    @Override
    public void close() {}
  }

  /** A channel that its {@link Input} closes. Mapping takes no heap, whatever a footer claims. */
  record MappedFile(String name, FileChannel channel) implements InputFile {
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
