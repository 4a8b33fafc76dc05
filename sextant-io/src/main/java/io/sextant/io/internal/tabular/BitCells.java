package io.sextant.io.internal.tabular;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.BitPacker;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.Hex;
import io.sextant.io.internal.record.IntegerType;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.VectorText;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads some columns of a table as one bit string a row. They hold lists of booleans or integers, a
 * 0 or 1 in each of several columns, or hashes, whose bits are joined so that Hamming distances
 * add.
 */
final class BitCells {
  private static final Map<String, Long> FLAGS =
      Map.of("0", 0L, "0.0", 0L, "false", 0L, "1", 1L, "1.0", 1L, "true", 1L);

  private final int[] columns;
  private final Content content;
  private final boolean legacy;
  private final Hex hex;

  /** It is null where each cell is a hash. */
  private final @Nullable BitPacker packer;

  /** Whether the sample holds bits even though the options did not ask for them. */
  private final boolean evident;

  /** Judges the {@code chosen} columns by the records in {@code sample}. */
  BitCells(
      String file, TableLayout layout, List<Integer> chosen, List<Row> sample, ReadOptions options)
      throws InputException {
    columns = TableRecords.toArray(chosen);
    content = options.content;
    legacy = options.rules.isLegacy();
    hex = new Hex(file, content.isHex() ? content : Content.HASHES, 0);
    List<Row> filled =
        sample.stream()
            .skip(layout.start())
            .map(row -> row.isTyped() ? row : layout.cells().withoutMissing(row))
            .filter(row -> !chosen.stream().allMatch(row::isBlank))
            .toList();
    List<long[]> items = filled.stream().map(this::items).filter(Objects::nonNull).toList();
    boolean lists = filled.stream().anyMatch(row -> chosen.stream().anyMatch(c -> isList(row, c)));
    boolean flags = !legacy && content != Content.INTEGERS && areFlags(filled, chosen);
    // One bad row among good ones is reported as such when it is read.
    boolean whole = !items.isEmpty() && 2 * items.size() > filled.size();
    if (flags) {
      packer = new BitPacker(1, content == Content.FINGERPRINTS);
      evident = true;
    } else if (lists) {
      packer =
          whole ? BitPacker.of(file, items, type(filled.getFirst(), columns[0]), options) : null;
      evident = packer != null;
    } else {
      packer = null;
      evident =
          content == Content.TEXT_OR_BITS
              && whole
              && columns.length == 1
              && filled.getFirst().value(columns[0]) instanceof Number
              && BitPacker.of(file, items, type(filled.getFirst(), columns[0]), options) != null;
    }
    if (content == Content.HASHES && packer == null && !legacy) {
      for (int column : columns) {
        Hex.refuseDecimal(file, texts(filled, column));
      }
    }
  }

  /** Returns the filled cells of a column that are written as text, rather than stored. */
  private static List<String> texts(List<Row> rows, int column) {
    return rows.stream()
        .filter(row -> !row.isBlank(column))
        .filter(row -> row.value(column) == null || row.value(column) instanceof String)
        .map(row -> row.cell(column).strip())
        .toList();
  }

  /** Says whether arrays of bits are read as such, though the metric may take text. */
  static boolean areSought(ReadOptions options) {
    // A later file follows the first, and what release 0.1.0 read as text stays text.
    return options.content.isHex()
        || (options.content.isNeverNumbers() && !options.queries && !options.rules.isLegacy());
  }

  /** Says whether several columns hold nothing but 0 and 1, or false and true. */
  static boolean areFlags(List<Row> rows, List<Integer> columns) {
    // An empty cell among them is then an error, and does not make the row a text.
    return columns.size() > 1
        && rows.stream().anyMatch(row -> columns.stream().noneMatch(row::isBlank))
        && rows.stream()
            .allMatch(
                row -> columns.stream().allMatch(c -> row.isBlank(c) || flag(row.cell(c)) != null));
  }

  boolean areEvident() {
    return evident;
  }

  DataType<Bits> type() {
    return hex.type();
  }

  /** Returns the bits of the row that {@code table} is on. */
  Bits read(TableRecords<?> table) throws InputException {
    Row row = table.row;
    try {
      if (packer == null) {
        String digits = digits(row, columns[0]);
        for (int i = 1; i < columns.length; i++) {
          digits = Hex.digits(digits).concat(Hex.digits(digits(row, columns[i])));
        }
        return hex.parseHex(digits, 0);
      }
      long[] items = items(row);
      if (items == null) {
        throw new IllegalArgumentException(
            "the bits have a gap, or something other than whole numbers");
      }
      return packer.pack(items);
    } catch (InputException e) {
      throw table.error(e.problem());
    } catch (IllegalArgumentException e) {
      throw table.error(String.valueOf(e.getMessage()));
    }
  }

  /** A stored integer is a hash, and not the hex digits that its decimal ones resemble. */
  private String digits(Row row, int column) throws InputException {
    Object value = row.value(column);
    if (value instanceof Number || value instanceof Boolean) {
      Long hash = item(value);
      // A large float is what remains of a hash that was rounded.
      boolean exact =
          value instanceof Long || value instanceof BigInteger || value instanceof BigDecimal;
      if (hash == null || (!exact && Math.abs(hash) >= 1L << 53)) {
        throw new IllegalArgumentException(
            InputErrors.quote(row.cell(column))
                + " is no exact integer of at most 64 bits; store hashes as integers");
      }
      int bits = legacy ? 0 : type(row, column).bits();
      return HexFormat.of().toHexDigits(hash, (bits < Byte.SIZE ? Long.SIZE : bits) / 4);
    } else if (isList(row, column)) {
      throw new IllegalArgumentException(
          "the list is not bits, which are booleans, 0 and 1, or packed integers");
    }
    return content == Content.INTEGERS && !(value instanceof byte[])
        ? hex.ofDecimal(row.cell(column), 0)
        : row.cell(column);
  }

  private static IntegerType type(Row row, int column) {
    return row.cells() instanceof TypedCells typed
        ? typed.integerType(column)
        : IntegerType.UNKNOWN;
  }

  private boolean isList(Row row, int column) {
    return switch (row.value(column)) {
      case long[] _, float[] _, double[] _, List<?> _ -> true;
      case null, default -> content.isHex() && row.cell(column).startsWith("[");
    };
  }

  /** Returns the items of the cells in turn, or null if one is no whole number or boolean. */
  private long @Nullable [] items(Row row) {
    if (columns.length == 1 && row.value(columns[0]) instanceof long[] list) {
      return list;
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (int column : columns) {
      switch (row.value(column)) {
        case long[] list -> Arrays.stream(list).forEach(values::add);
        case double[] list -> Arrays.stream(list).forEach(values::add);
        case float[] list -> IntStream.range(0, list.length).forEach(i -> values.add(list[i]));
        case List<?> list -> values.addAll(list);
        case Number number -> values.add(number);
        case null, default ->
            values.addAll(
                isList(row, column)
                    ? VectorText.items(row.cell(column))
                    : List.of(row.cell(column)));
      }
    }
    long[] items = new long[values.size()];
    for (int i = 0; i < items.length; i++) {
      Long item = item(values.get(i));
      if (item == null) {
        return null;
      }
      items[i] = item;
    }
    return items;
  }

  /** Returns the bits of a whole number that fits in 64, signed or not, or else null. */
  private static @Nullable Long item(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case Long number -> number;
      case BigInteger large ->
          large.bitLength() < Long.SIZE + (large.signum() > 0 ? 1 : 0) ? large.longValue() : null;
      case BigDecimal number -> item(number.toPlainString());
      // A list in JSON holds each integer as a double, if that is exact.
      case Number number ->
          number.doubleValue() % 1 == 0 && Math.abs(number.doubleValue()) < 0x1p63
              ? number.longValue()
              : null;
      case Object other -> {
        String text = other.toString();
        Long flag = flag(text);
        yield flag == null && text.matches("-?\\d{1,20}") ? item(new BigInteger(text)) : flag;
      }
    };
  }

  private static @Nullable Long flag(String cell) {
    return FLAGS.get(cell.strip().toLowerCase(Locale.ROOT));
  }
}
