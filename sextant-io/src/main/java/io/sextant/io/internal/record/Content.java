package io.sextant.io.internal.record;

import io.sextant.io.Field;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.util.List;

/** What the compared cells of a file are taken for. */
public enum Content {
  /** Numbers if a row has several, and otherwise text, so that postcodes stay postcodes. */
  ANY,
  /** Text. A first file's arrays of booleans, which make no useful text, are bits. */
  TEXT,
  /** Text, unless the cells are stored as bits or as hashes. */
  TEXT_OR_BITS,
  NUMBERS,
  /** Numbers that are rows of a distance matrix, with or without labels. */
  DISTANCES,
  /** Hex digits that spell a number. */
  HASHES,
  /** Hex digits in the order of FPS. */
  FINGERPRINTS,
  /** Whole numbers, stored or in decimal digits, each of which is a hash. */
  INTEGERS;

  /** Returns what cells are taken for to give objects of {@code type}. */
  public static Content of(DataType<?> type) {
    if (type == DataType.DISTANCES) {
      return DISTANCES;
    } else if (type.base() == DataType.BITS) {
      return type == DataType.BITS ? HASHES : FINGERPRINTS;
    }
    return type instanceof VectorType || type == DataType.SPARSE ? NUMBERS : TEXT;
  }

  /** Returns what cells are taken for under a metric that measures any of {@code types}. */
  public static Content of(List<? extends DataType<?>> types) {
    if (types.contains(DataType.DISTANCES)) {
      return DISTANCES;
    } else if (types.size() == 1 && types.getFirst().base() == DataType.BITS) {
      return of(types.getFirst());
    }
    boolean text = types.contains(DataType.TEXT);
    boolean numbers = types.stream().anyMatch(type -> of(type) == NUMBERS);
    if (text && !numbers && types.contains(DataType.BITS)) {
      return TEXT_OR_BITS;
    }
    return text == numbers ? ANY : text ? TEXT : NUMBERS;
  }

  /** Returns what the cells of {@code field} are taken for. */
  public static Content of(Field field) {
    return field.integers() ? INTEGERS : of(field.type());
  }

  /** Returns what the cells of a later file are taken for, to match objects of {@code type}. */
  public Content matching(DataType<?> type) {
    return this == INTEGERS && type.base() == DataType.BITS ? this : of(type);
  }

  /** Says whether cells spell bits, in hex or in decimal digits. */
  public boolean isHex() {
    return this == HASHES || this == FINGERPRINTS || this == INTEGERS;
  }

  /** Says whether cells that look like numbers are not to be taken for any. */
  public boolean isNeverNumbers() {
    return this == TEXT || this == TEXT_OR_BITS || isHex();
  }

  /** Returns the type that hex digits are read as. */
  public DataType<Bits> bitType() {
    return this == FINGERPRINTS ? DataType.FINGERPRINTS : DataType.BITS;
  }
}
