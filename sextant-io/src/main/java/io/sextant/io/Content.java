package io.sextant.io;

import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;

/** What the compared cells of a text file are taken for. */
enum Content {
  /** Numbers if a row has several, and otherwise text, so that postcodes stay postcodes. */
  ANY,
  TEXT,
  NUMBERS,
  /** Numbers that are rows of a distance matrix, with or without labels. */
  DISTANCES,
  /** Hex digits that spell a number. */
  HASHES,
  /** Hex digits in the order of FPS. */
  FINGERPRINTS;

  /** Returns what cells are taken for to give objects of {@code type}. */
  static Content of(DataType<?> type) {
    if (type == DataType.DISTANCES) {
      return DISTANCES;
    } else if (type.base() == DataType.BITS) {
      return type == DataType.BITS ? HASHES : FINGERPRINTS;
    }
    return type instanceof VectorType ? NUMBERS : TEXT;
  }

  boolean isHex() {
    return this == HASHES || this == FINGERPRINTS;
  }

  /** Says whether cells that look like numbers are not to be taken for any. */
  boolean isNeverNumbers() {
    return this == TEXT || isHex();
  }

  /** Returns the type that hex digits are read as. */
  DataType<Bits> bitType() {
    return this == FINGERPRINTS ? DataType.FINGERPRINTS : DataType.BITS;
  }
}
