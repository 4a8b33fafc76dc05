package io.sextant.io.internal.format.parquet;

import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.ColumnOrder;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.schema.ColumnSchema;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import io.sextant.io.ColumnType;
import io.sextant.io.Header;
import io.sextant.io.TableWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Writes a table as Parquet, a row group at a time. It makes the pages itself, since Hardwood's
 * writer takes an array for each text and uses one thread.
 */
public final class ParquetWriter extends ParquetCells implements TableWriter.Divisible {
  /** What waits in memory before it is written as a row group. */
  private static final long GROUP_BYTES = 16 << 20;

  /** Rows that are written directly make pages once they take this much together. */
  private static final int PAGES_BYTES = 1 << 20;

  private final QuietLog quiet = new QuietLog();
  private final Header header;
  private final FileSchema schema;
  private final Sink out;
  private final List<RowGroup> groups = new ArrayList<>();
  private final List<Slice> waiting = new ArrayList<>();
  private long waitingBytes;

  public ParquetWriter(OutputStream stream, Header header) throws IOException {
    super(header);
    this.header = header;
    FileSchema.Builder builder = FileSchema.builder("schema");
    for (int i = 0; i < header.names().size(); i++) {
      addColumn(builder, header.names().get(i), header.columnType(i));
    }
    schema = builder.build();
    out = new Sink(stream);
    out.write(Pages.MAGIC);
  }

  private static void addColumn(FileSchema.Builder schema, String name, ColumnType type) {
    RepetitionType optional = RepetitionType.OPTIONAL;
    switch (type.kind()) {
      case TEXT -> schema.addColumn(name, PhysicalType.BYTE_ARRAY, optional, LogicalType.string());
      case INTEGER -> schema.addColumn(name, PhysicalType.INT64, optional);
      case NUMBER -> schema.addColumn(name, PhysicalType.DOUBLE, optional);
      case BOOLEAN -> schema.addColumn(name, PhysicalType.BOOLEAN, optional);
      case DATE -> schema.addColumn(name, PhysicalType.INT32, optional, LogicalType.date());
      case UNSIGNED ->
          schema.addColumn(
              name, PhysicalType.INT64, optional, LogicalType.intType(Long.SIZE, false));
      case DECIMAL ->
          schema.addColumn(
              name,
              PhysicalType.FIXED_LEN_BYTE_ARRAY,
              optional,
              ParquetPage.DECIMAL_BYTES,
              LogicalType.decimal(type.precision(), type.scale()));
      case TIMESTAMP, INSTANT -> {
        LogicalType.TimeUnit unit =
            switch (type.scale()) {
              case 3 -> LogicalType.TimeUnit.MILLIS;
              case 6 -> LogicalType.TimeUnit.MICROS;
              default -> LogicalType.TimeUnit.NANOS;
            };
        boolean utc = type.kind() == Header.Type.INSTANT;
        schema.addColumn(name, PhysicalType.INT64, optional, LogicalType.timestamp(utc, unit));
      }
    }
  }

  /** Starts a file on a stream, which closing the file leaves open. */
  public static ParquetFileWriter start(
      OutputStream out, FileSchema schema, WriterConfig.Builder config) throws IOException {
    return ParquetFileWriter.create(
        new Sink(out), schema, config.rowGroupBufferTargetBytes(GROUP_BYTES).build());
  }

  @Override
  public void endRow() throws IOException {
    super.endRow();
    if (bytes() > PAGES_BYTES) {
      add(takeSlice());
    }
  }

  @Override
  public Formatter newFormatter() {
    ParquetCells cells = new ParquetCells(header);
    return new Formatter() {
      @Override
      public TableWriter cells() {
        return cells;
      }

      @Override
      public long bytes() {
        return cells.bytes();
      }

      @Override
      public Part takePart() throws IOException {
        Slice part = cells.takeSlice();
        return () -> {
          add(takeSlice());
          add(part);
        };
      }
    };
  }

  private void add(Slice slice) throws IOException {
    if (slice.rows() > 0) {
      waiting.add(slice);
      waitingBytes += slice.bytes();
    }
    if (waitingBytes >= GROUP_BYTES) {
      writeGroup();
    }
  }

  private void writeGroup() throws IOException {
    long rows = waiting.stream().mapToLong(Slice::rows).sum();
    List<ColumnChunk> chunks = new ArrayList<>();
    long unpacked = 0;
    for (ColumnSchema column : schema.getColumns()) {
      ColumnMetaData chunk = writeChunk(column, rows);
      chunks.add(new ColumnChunk(chunk, null, null, null, null, ""));
      unpacked += chunk.totalUncompressedSize();
    }
    groups.add(new RowGroup(chunks, unpacked, rows));
    waiting.clear();
    waitingBytes = 0;
  }

  private ColumnMetaData writeChunk(ColumnSchema column, long rows) throws IOException {
    List<ParquetPage.Packed> pages = new ArrayList<>();
    long start = out.position();
    long unpacked = 0;
    for (Slice slice : waiting) {
      ParquetPage.Packed page = slice.pages().get(column.columnIndex());
      out.write(page.stored().bytes());
      unpacked += page.stored().unpacked();
      pages.add(page);
    }
    return new ColumnMetaData(
        column.type(),
        List.of(Encoding.PLAIN, Encoding.RLE),
        column.fieldPath(),
        ParquetPage.CODEC,
        rows,
        unpacked,
        out.position() - start,
        Map.of(),
        start,
        null,
        ParquetPage.statistics(header.type(column.columnIndex()), pages),
        null,
        null,
        null,
        List.of(),
        null);
  }

  @Override
  public void close() throws IOException {
    try (quiet;
        out) {
      add(takeSlice());
      if (!waiting.isEmpty()) {
        writeGroup();
      }
      out.write(
          Pages.footer(
              new FileMetaData(
                  1,
                  schema.toSchemaElements(),
                  groups.stream().mapToLong(RowGroup::numRows).sum(),
                  groups,
                  Map.of(),
                  ParquetFileWriter.DEFAULT_CREATED_BY,
                  Collections.nCopies(schema.getColumnCount(), ColumnOrder.TYPE_DEFINED_ORDER))));
    }
  }

  /** Parquet is written from start to end, so a pipe will do. */
  static final class Sink implements dev.hardwood.OutputFile {
    private final OutputStream out;
    private long position;

    Sink(OutputStream out) {
      this.out = new BufferedOutputStream(out, 1 << 16);
    }

    @Override
    public void create() {}

    @Override
    public void write(ByteBuffer data) throws IOException {
      byte[] bytes = new byte[data.remaining()];
      data.get(bytes);
      write(bytes);
    }

    void write(byte[] bytes) throws IOException {
      out.write(bytes);
      position += bytes.length;
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public void close() throws IOException {
      out.flush();
    }

    @Override
    public void discard() {}
  }
}
