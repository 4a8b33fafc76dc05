package io.sextant.io.internal.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.io.ColumnType;
import io.sextant.io.Header;
import io.sextant.io.TableWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gathers rows in memory, as a page for each column. */
class ParquetCells implements TableWriter {
  /** Some rows' pages, and about their size without compression. */
  record Slice(int rows, long bytes, List<ParquetPage.Packed> pages) {}

  private final List<String> names;
  private final ParquetPage[] pages;
  private int rows;
  private int column;
  private long bytes;

  ParquetCells(Header header) {
    names = header.names();
    pages = new ParquetPage[names.size()];
    Arrays.setAll(pages, i -> new ParquetPage(header.type(i)));
  }

  @Override
  public TableWriter text(String value) {
    byte[] utf8 = value.getBytes(UTF_8);
    bytes += utf8.length;
    take(Header.Type.TEXT).text(utf8);
    return this;
  }

  @Override
  public TableWriter typed(ColumnType type, String cell) {
    Object value = type.parse(cell);
    if (value == null) {
      return empty();
    } else if (value instanceof String text) {
      return text(text);
    }
    take(type.kind()).value(value, type.scale());
    return this;
  }

  @Override
  public TableWriter integer(long value) {
    take(Header.Type.INTEGER).integer(value);
    return this;
  }

  @Override
  public TableWriter number(double value) {
    take(Header.Type.NUMBER).number(value);
    return this;
  }

  @Override
  public TableWriter empty() {
    pages[column++].empty(rows);
    return this;
  }

  private ParquetPage take(Header.Type type) {
    if (pages[column].type != type) {
      throw new IllegalStateException(names.get(column) + " does not hold " + type);
    }
    return pages[column++];
  }

  @Override
  public void endRow() throws IOException {
    if (column != pages.length) {
      throw new IllegalStateException("the row has " + column + " of " + pages.length + " cells");
    }
    column = 0;
    rows++;
    bytes += (long) pages.length * Long.BYTES;
  }

  /** Returns about how much memory the rows take. */
  final long bytes() {
    return bytes;
  }

  /** Compresses the rows so far, and starts afresh. */
  final Slice takeSlice() throws IOException {
    List<ParquetPage.Packed> packed = new ArrayList<>();
    for (int i = 0; rows > 0 && i < pages.length; i++) {
      packed.add(pages[i].finish(rows));
    }
    Slice slice = new Slice(rows, bytes, packed);
    rows = 0;
    bytes = 0;
    return slice;
  }

  @Override
  public void close() throws IOException {}
}
