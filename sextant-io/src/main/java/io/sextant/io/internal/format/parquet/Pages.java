package io.sextant.io.internal.format.parquet;

import dev.hardwood.internal.compression.CompressorFactory;
import dev.hardwood.internal.thrift.FileMetaDataWriter;
import dev.hardwood.internal.thrift.PageHeaderWriter;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.FileMetaData;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;

/** The pages and the ends of a Parquet file, made with Hardwood's internal encoders. */
final class Pages {
  static final byte[] MAGIC = {'P', 'A', 'R', '1'};

  enum Kind {
    PLAIN,
    DICTIONARY,
    NUMBERED
  }

  /** A page with its header, and the size that they have without compression. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Stored(byte[] bytes, int unpacked) {}

  private Pages() {}

  /** Compresses a page's body, and puts a header before it. */
  static Stored pack(byte[] body, int values, Kind kind, CompressionCodec codec) {
    byte[] packed = new CompressorFactory().getCompressor(codec).compress(body, 0, body.length);
    return withHeader(packed, packed.length, body.length, values, kind);
  }

  /** Makes a page of the first {@code size} compressed bytes, which unpack to {@code length}. */
  static Stored withHeader(byte[] packed, int size, int length, int values, Kind kind) {
    CRC32 checksum = new CRC32();
    checksum.update(packed, 0, size);
    int sum = (int) checksum.getValue();
    ThriftCompactWriter header = new ThriftCompactWriter();
    Encoding encoding = kind == Kind.NUMBERED ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
    if (kind == Kind.DICTIONARY) {
      PageHeaderWriter.writeDictionaryPageV1(header, values, length, size, sum, encoding);
    } else {
      PageHeaderWriter.writeDataPageV1(header, values, length, size, sum, encoding);
    }
    byte[] page = Arrays.copyOf(header.toByteArray(), header.size() + size);
    System.arraycopy(packed, 0, page, header.size(), size);
    return new Stored(page, header.size() + length);
  }

  /** Returns all that follows a file's last page. */
  static byte[] footer(FileMetaData metadata) {
    ThriftCompactWriter footer = new ThriftCompactWriter();
    FileMetaDataWriter.write(footer, metadata);
    return ByteBuffer.allocate(footer.size() + Integer.BYTES + MAGIC.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(footer.toByteArray())
        .putInt(footer.size())
        .put(MAGIC)
        .array();
  }
}
