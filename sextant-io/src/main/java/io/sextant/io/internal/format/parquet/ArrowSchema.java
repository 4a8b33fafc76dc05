package io.sextant.io.internal.format.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The schema that pyarrow and polars leave in a Parquet footer, for the types that Parquet lacks.
 * It is a FlatBuffer, in Base64, with the tables of Arrow's {@code Message.fbs} and {@code
 * Schema.fbs}.
 */
final class ArrowSchema {
  /** The key of the schema. */
  static final String KEY = "ARROW:schema";

  // The positions of fields in the tables Message, Schema and Field.
  private static final int HEADER = 2;
  private static final int FIELDS = 1;
  private static final int METADATA = 2;
  private static final int DICTIONARY = 4;
  private static final int CHILDREN = 5;

  private static final int VERSION_5 = 4;
  private static final int INT_TYPE = 2;
  private static final int UTF8_TYPE = 5;

  /** The marker and the length that come before the message. */
  private static final int PREFIX = 8;

  /** Stands for a field of a new table that is left out. */
  private static final int ABSENT = -1;

  private final ByteBuffer old;
  private final int schema;

  ArrowSchema(String base64) {
    ByteBuffer framed = ByteBuffer.wrap(Base64.getMimeDecoder().decode(base64));
    // Before Arrow 0.15 there was no marker.
    old =
        framed
            .position(framed.getInt(0) == -1 ? PREFIX : Integer.BYTES)
            .slice()
            .order(ByteOrder.LITTLE_ENDIAN);
    schema = child(follow(0), HEADER);
  }

  /** Says of each leaf column, in Parquet's order, whether it is categorical. */
  List<Boolean> categoricals() {
    return tables(schema, FIELDS).stream().flatMap(this::leaves).toList();
  }

  private Stream<Boolean> leaves(int field) {
    List<Integer> children = tables(field, CHILDREN);
    return children.isEmpty()
        ? Stream.of(child(field, DICTIONARY) > 0)
        : children.stream().flatMap(this::leaves);
  }

  private int follow(int link) {
    if (old.getInt(link) <= 0) {
      throw new IllegalArgumentException("its Arrow schema is damaged");
    }
    return link + old.getInt(link);
  }

  /** Returns the position that a table's field links to, or 0 if the field is left out. */
  private int child(int table, int field) {
    int offsets = table - old.getInt(table);
    int entry = Short.BYTES * (2 + field);
    int offset = entry < old.getShort(offsets) ? old.getShort(offsets + entry) : 0;
    return offset == 0 ? 0 : follow(table + offset);
  }

  private List<Integer> tables(int table, int field) {
    int list = child(table, field);
    return IntStream.rangeClosed(1, list == 0 ? 0 : old.getInt(list))
        .mapToObj(i -> follow(slot(list, i)))
        .toList();
  }

  private String key(int pair) {
    int text = child(pair, 0);
    return StandardCharsets.UTF_8
        .decode(old.slice(text + Integer.BYTES, old.getInt(text)))
        .toString();
  }

  /**
   * Returns the schema with more columns, and with another description for pandas unless that is
   * empty. Links point only forward, so the new tables come first, and the old message after them.
   */
  String with(List<ImpliedColumn> added, String pandas) {
    int letters = pandas.length() + added.stream().mapToInt(c -> c.name().length() + 64).sum();
    // The new lists are no longer than the old message, and a letter takes at most three bytes.
    int oldStart = Long.BYTES * (32 + old.limit() / Long.BYTES + letters / 2);
    ByteBuffer out = ByteBuffer.allocate(oldStart + old.limit()).order(ByteOrder.LITTLE_ENDIAN);
    out.put(oldStart, old, 0, old.limit());
    out.putInt(-1).putInt(out.capacity() - PREFIX).putInt(0);
    int message = table(out, PREFIX, VERSION_5, 1, 0);
    int root = table(out, slot(message, 1 + HEADER), ABSENT, 0, 0);
    List<Integer> pairs =
        tables(schema, METADATA).stream()
            .filter(pair -> !key(pair).equals(PandasIndex.KEY))
            .toList();
    int link = list(out, slot(root, 1 + METADATA), pairs, oldStart, pandas.isEmpty() ? 0 : 1);
    if (!pandas.isEmpty()) {
      int pair = table(out, link, 0, 0);
      text(out, slot(pair, 1), PandasIndex.KEY);
      text(out, slot(pair, 2), pandas);
    }
    link = list(out, slot(root, 1 + FIELDS), tables(schema, FIELDS), oldStart, added.size());
    for (ImpliedColumn column : added) {
      // A field is its name, whether it may be null, its type's code, its type, and two more.
      int field = table(out, link, 0, 1, column.integers() ? INT_TYPE : UTF8_TYPE, 0, ABSENT, 0);
      text(out, slot(field, 1), column.name());
      table(out, slot(field, 4), column.integers() ? new int[] {Long.SIZE, 1} : new int[0]);
      list(out, slot(field, 1 + CHILDREN), List.of(), oldStart, 0);
      link += Integer.BYTES;
    }
    return Base64.getEncoder().encodeToString(out.array());
  }

  private static int slot(int start, int number) {
    return start + Integer.BYTES * number;
  }

  /** Aligns the buffer, and points {@code link} at what is written next. */
  private static int begin(ByteBuffer out, int link) {
    out.position(Math.ceilDiv(out.position(), Integer.BYTES) * Integer.BYTES);
    out.putInt(link, out.position() - link);
    return out.position();
  }

  /** Writes a table with four bytes for each field, and returns its position. */
  private static int table(ByteBuffer out, int link, int... fields) {
    int offsets = begin(out, link);
    out.putShort((short) (Short.BYTES * (2 + fields.length)))
        .putShort((short) slot(0, 1 + fields.length));
    for (int i = 0; i < fields.length; i++) {
      out.putShort((short) (fields[i] == ABSENT ? 0 : slot(0, 1 + i)));
    }
    int table = begin(out, link);
    out.putInt(table - offsets);
    IntStream.of(fields).forEach(out::putInt);
    return table;
  }

  /** Writes a list of old tables, and returns the first of the {@code more} links that follow. */
  private static int list(ByteBuffer out, int link, List<Integer> tables, int oldStart, int more) {
    begin(out, link);
    out.putInt(tables.size() + more);
    tables.forEach(table -> out.putInt(oldStart + table - out.position()));
    int free = out.position();
    out.position(slot(free, more));
    return free;
  }

  private static void text(ByteBuffer out, int link, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    begin(out, link);
    out.putInt(bytes.length).put(bytes).put((byte) 0);
  }
}
