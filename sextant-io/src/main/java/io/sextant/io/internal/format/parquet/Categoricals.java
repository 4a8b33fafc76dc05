package io.sextant.io.internal.format.parquet;

import dev.hardwood.InputFile;
import dev.hardwood.internal.compression.DecompressorFactory;
import dev.hardwood.internal.encoding.RleBitPackingHybridEncoder;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.internal.thrift.PageHeaderReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.PageType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Gives a copy's categorical columns the dictionaries of the original. pandas takes the categories
 * and their order from there, and polars reads such a column only if it has a dictionary. Hardwood
 * cannot be given one, so the copy is first written with plain pages, which are then encoded anew.
 */
final class Categoricals {

  /** For each categorical column, the number of each category. */
  private final Map<Integer, Map<ByteBuffer, Integer>> dictionaries = new HashMap<>();

  private record StoredPage(PageHeader header, ByteBuffer body) {}

  Categoricals(ParquetFile file) throws IOException {
    String schema = file.metadata().get(ArrowSchema.KEY);
    List<Boolean> marks = schema == null ? List.of() : new ArrowSchema(schema).categoricals();
    for (ColumnSchema column : file.schema().getColumns()) {
      if (marks.size() == file.schema().getColumnCount()
          && marks.get(column.columnIndex())
          && column.type() == PhysicalType.BYTE_ARRAY) {
        dictionaries.put(column.columnIndex(), categories(file, column));
      }
    }
  }

  Set<Integer> columns() {
    return dictionaries.keySet();
  }

  private static Map<ByteBuffer, Integer> categories(ParquetFile file, ColumnSchema column)
      throws IOException {
    Map<ByteBuffer, Integer> categories = new LinkedHashMap<>();
    for (int part = 0; part < file.parts.size(); part++) {
      for (RowGroup group : file.reader.getFileMetaData(part).rowGroups()) {
        ColumnChunk chunk = group.columns().get(column.columnIndex());
        if (group.numRows() > 0) {
          StoredPage first = next(bytes(file.parts.get(part), chunk), chunk.metaData().codec());
          while (first.header.type() == PageType.DICTIONARY_PAGE && first.body.hasRemaining()) {
            categories.putIfAbsent(value(first.body), categories.size());
          }
        }
      }
    }
    return categories;
  }

  private static ByteBuffer bytes(InputFile file, ColumnChunk chunk) throws IOException {
    return file.readRange(
        chunk.chunkStartOffset(), Math.toIntExact(chunk.metaData().totalCompressedSize()));
  }

  /** Reads and unpacks a page. The newer kind of data page is not needed, and is left packed. */
  private static StoredPage next(ByteBuffer chunk, CompressionCodec codec) {
    ThriftCompactReader reader = new ThriftCompactReader(chunk.slice());
    PageHeader header = PageHeaderReader.read(reader);
    ByteBuffer body =
        take(chunk.position(chunk.position() + reader.getBytesRead()), header.compressedPageSize());
    if (header.type() != PageType.DATA_PAGE_V2) {
      int size = header.uncompressedPageSize();
      // A decompressor may return a longer array, and use it again.
      byte[] plain = new DecompressorFactory(null).getDecompressor(codec).decompress(body, size);
      body = ByteBuffer.wrap(Arrays.copyOf(plain, size));
    }
    return new StoredPage(header, body.order(ByteOrder.LITTLE_ENDIAN));
  }

  private static ByteBuffer take(ByteBuffer from, int length) {
    ByteBuffer taken = from.slice(from.position(), length);
    from.position(from.position() + length);
    return taken;
  }

  /** Reads a plain value or a run of levels. Either has its length in front. */
  private static ByteBuffer value(ByteBuffer page) {
    return take(page, page.getInt());
  }

  /** Copies {@code draft}, in which these columns are plain. The pages' indexes are left out. */
  void encode(InputFile draft, ParquetWriter.Sink out) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(draft)) {
      FileMetaData old = reader.getFileMetaData();
      out.write(ByteBuffer.wrap(Pages.MAGIC));
      List<RowGroup> groups = new ArrayList<>();
      for (RowGroup group : old.rowGroups()) {
        List<ColumnChunk> chunks = new ArrayList<>();
        for (ColumnChunk chunk : group.columns()) {
          ColumnSchema column = reader.getFileSchema().getColumn(chunks.size());
          ColumnMetaData copied = copy(column, chunk, bytes(draft, chunk), out);
          chunks.add(new ColumnChunk(copied, null, null, null, null, chunk.filePath()));
        }
        long size = chunks.stream().mapToLong(c -> c.metaData().totalUncompressedSize()).sum();
        groups.add(new RowGroup(chunks, size, group.numRows()));
      }
      out.write(
          ByteBuffer.wrap(
              Pages.footer(
                  new FileMetaData(
                      old.version(),
                      old.schema(),
                      old.numRows(),
                      groups,
                      old.keyValueMetadata(),
                      old.createdBy(),
                      old.columnOrders()))));
      out.close();
    }
  }

  private ColumnMetaData copy(
      ColumnSchema column, ColumnChunk chunk, ByteBuffer stored, ParquetWriter.Sink out)
      throws IOException {
    ColumnMetaData old = chunk.metaData();
    Map<ByteBuffer, Integer> categories = dictionaries.get(column.columnIndex());
    long start = out.position();
    long dataStart = start + old.dataPageOffset() - chunk.chunkStartOffset();
    long unpacked = old.totalUncompressedSize();
    if (categories == null) {
      out.write(stored);
    } else {
      // The dictionary comes first in the file, but the pages may add to it.
      ByteArrayOutputStream pages = new ByteArrayOutputStream();
      unpacked = 0;
      while (stored.hasRemaining()) {
        StoredPage page = next(stored, old.codec());
        int count = page.header.dataPageHeader().numValues();
        unpacked +=
            write(
                numbered(column, page.body, categories),
                count,
                Pages.Kind.NUMBERED,
                old.codec(),
                pages);
      }
      ByteArrayOutputStream dictionary = new ByteArrayOutputStream();
      unpacked +=
          write(
              plain(categories.keySet()),
              categories.size(),
              Pages.Kind.DICTIONARY,
              old.codec(),
              dictionary);
      out.write(ByteBuffer.wrap(dictionary.toByteArray()));
      dataStart = out.position();
      out.write(ByteBuffer.wrap(pages.toByteArray()));
    }
    return new ColumnMetaData(
        old.type(),
        categories == null
            ? old.encodings()
            : List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY),
        old.pathInSchema(),
        old.codec(),
        old.numValues(),
        unpacked,
        out.position() - start,
        old.keyValueMetadata(),
        dataStart,
        dataStart > start ? start : null,
        old.statistics(),
        null,
        null,
        null,
        List.of(),
        null);
  }

  /** Keeps a page's levels, and replaces each value by its number in the dictionary. */
  private static byte[] numbered(
      ColumnSchema column, ByteBuffer page, Map<ByteBuffer, Integer> categories) {
    IntStream.of(column.maxRepetitionLevel(), column.maxDefinitionLevel())
        .filter(level -> level > 0)
        .forEach(_ -> value(page));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(page.array(), page.arrayOffset(), page.position());
    IntStream.Builder numbers = IntStream.builder();
    while (page.hasRemaining()) {
      numbers.add(categories.computeIfAbsent(value(page), _ -> categories.size()));
    }
    int width = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, categories.size() - 1));
    RleBitPackingHybridEncoder encoder = new RleBitPackingHybridEncoder(width);
    numbers.build().forEach(encoder::writeInt);
    out.write(width);
    out.writeBytes(encoder.toByteArray());
    return out.toByteArray();
  }

  private static byte[] plain(Collection<ByteBuffer> values) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (ByteBuffer value : values) {
      out.writeBytes(length(value.remaining()));
      out.write(value.array(), value.arrayOffset(), value.remaining());
    }
    return out.toByteArray();
  }

  private static byte[] length(int length) {
    return ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).putInt(length).array();
  }

  /** Writes a page, and returns its size when unpacked. */
  private static int write(
      byte[] body, int values, Pages.Kind kind, CompressionCodec codec, ByteArrayOutputStream out) {
    Pages.Stored page = Pages.pack(body, values, kind, codec);
    out.writeBytes(page.bytes());
    return page.unpacked();
  }
}
