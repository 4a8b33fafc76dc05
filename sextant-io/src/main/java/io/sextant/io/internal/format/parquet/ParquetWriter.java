package io.sextant.io.internal.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hardwood.Validity;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ColumnBatch;
import dev.hardwood.writer.ColumnEncoding;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import io.sextant.io.Header;
import io.sextant.io.TableWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;

/** Writes a table as Parquet, with strings, 64-bit integers and doubles, a row group at a time. */
public final class ParquetWriter implements TableWriter {
  private static final int BATCH_CELLS = 1 << 14;
  private static final int BATCH_TEXT_BYTES = 1 << 20;

  /** What waits in memory before it is written as a row group. */
  private static final long GROUP_BYTES = 16 << 20;

  private final QuietLog quiet = new QuietLog();
  private final Header header;
  private final ParquetFileWriter file;
  private final int batchRows;

  /** Each column's batch is in the one of these that has its type. */
  private final byte[][][] texts;

  private final long[][] integers;
  private final double[][] numbers;
  private final BitSet[] nulls;
  private int rows;
  private int column;
  private long textBytes;

  public ParquetWriter(OutputStream out, Header header) throws IOException {
    this.header = header;
    int width = header.names().size();
    batchRows = Math.ceilDiv(BATCH_CELLS, width);
    texts = new byte[width][0][];
    integers = new long[width][0];
    numbers = new double[width][0];
    nulls = new BitSet[width];
    FileSchema.Builder schema = FileSchema.builder("schema");
    for (int i = 0; i < width; i++) {
      String name = header.names().get(i);
      nulls[i] = new BitSet();
      switch (header.type(i)) {
        case TEXT -> {
          schema.addColumn(
              name, PhysicalType.BYTE_ARRAY, RepetitionType.OPTIONAL, LogicalType.string());
          texts[i] = new byte[batchRows][];
        }
        case INTEGER -> {
          schema.addColumn(name, PhysicalType.INT64, RepetitionType.OPTIONAL);
          integers[i] = new long[batchRows];
        }
        case NUMBER -> {
          schema.addColumn(name, PhysicalType.DOUBLE, RepetitionType.OPTIONAL);
          numbers[i] = new double[batchRows];
        }
      }
    }
    // Trying a dictionary for each column would take longer than all the rest.
    file =
        start(
            out,
            schema.build(),
            WriterConfig.builder().codec(CompressionCodec.SNAPPY).encoding(ColumnEncoding.PLAIN));
  }

  /** Starts a file on a stream, which closing the file leaves open. */
  public static ParquetFileWriter start(
      OutputStream out, FileSchema schema, WriterConfig.Builder config) throws IOException {
    return ParquetFileWriter.create(
        new Sink(out), schema, config.rowGroupBufferTargetBytes(GROUP_BYTES).build());
  }

  @Override
  public TableWriter text(String value) {
    byte[] bytes = value.getBytes(UTF_8);
    textBytes += bytes.length;
    texts[take(Header.Type.TEXT)][rows] = bytes;
    return this;
  }

  @Override
  public TableWriter integer(long value) {
    integers[take(Header.Type.INTEGER)][rows] = value;
    return this;
  }

  @Override
  public TableWriter number(double value) {
    numbers[take(Header.Type.NUMBER)][rows] = value;
    return this;
  }

  @Override
  public TableWriter empty() {
    nulls[column++].set(rows);
    return this;
  }

  private int take(Header.Type type) {
    if (header.type(column) != type) {
      throw new IllegalStateException(header.names().get(column) + " does not hold " + type);
    }
    return column++;
  }

  @Override
  public void endRow() throws IOException {
    if (column != nulls.length) {
      throw new IllegalStateException("the row has " + column + " of " + nulls.length + " cells");
    }
    column = 0;
    if (++rows == batchRows || textBytes > BATCH_TEXT_BYTES) {
      writeBatch();
    }
  }

  private void writeBatch() throws IOException {
    if (rows > 0) {
      file.columnWriter().writeBatch(this::fill);
    }
    rows = 0;
    textBytes = 0;
  }

  private void fill(ColumnBatch batch) {
    for (int i = 0; i < nulls.length; i++) {
      Validity missing = nulls[i].isEmpty() ? Validity.NO_NULLS : Validity.ofNulls(flags(nulls[i]));
      nulls[i].clear();
      switch (header.type(i)) {
        case TEXT -> batch.bytes(i, Arrays.copyOf(texts[i], rows), missing);
        case INTEGER -> batch.longs(i, Arrays.copyOf(integers[i], rows), missing);
        case NUMBER -> batch.doubles(i, Arrays.copyOf(numbers[i], rows), missing);
      }
    }
  }

  private boolean[] flags(BitSet set) {
    boolean[] flags = new boolean[rows];
    set.stream().forEach(row -> flags[row] = true);
    return flags;
  }

  @Override
  public void close() throws IOException {
    try (quiet;
        file) {
      writeBatch();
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
