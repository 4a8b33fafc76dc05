package io.sextant.io;

/**
 * The sizes past which input is refused. docs/limits.md states them. Those that only reading can
 * reveal shrink with the heap, so that the refusal comes before the memory runs out.
 */
final class Limits {
  private static final int MOST_CHARACTERS = 1 << 25;
  private static final int MOST_LETTERS = 1_000_000_000;
  private static final int MOST_DICTIONARY_BYTES = 1 << 30;

  /** Numbers in a vector. */
  static final int COLUMNS = 1 << 20;

  /** Cells in a row of text. */
  static final int CELLS = fitting(COLUMNS, 512);

  /** Characters in a line or a CSV record. */
  static final int RECORD_LENGTH = fitting(MOST_CHARACTERS, 16);

  /** Letters in a FASTA record. */
  static final int SEQUENCE_LENGTH = fitting(MOST_LETTERS, 8);

  /** Bytes that xz may take for its dictionary, which it allocates on its header's word. */
  static final int DICTIONARY_BYTES = fitting(MOST_DICTIONARY_BYTES, 2);

  /** Letters in a substitution matrix: the printable ASCII characters. */
  static final int MATRIX_LETTERS = 94;

  /** Records in one {@link Dataset}: about the longest Java array. */
  static final int RECORDS = 2_000_000_000;

  /** Levels of arrays and objects in JSON, and of elements in a workbook's XML. */
  static final int NESTING = 100;

  /** Characters in a JSON key or number. */
  static final int JSON_WORD_LENGTH = 10_000;

  /** Rows in a sheet, columns in it, and characters in a cell that is written: as in Excel. */
  static final int SHEET_ROWS = 1 << 20;

  static final int SHEET_COLUMNS = 1 << 14;
  static final int SHEET_CELL_LENGTH = Short.MAX_VALUE;

  /** A workbook may unpack to this many times its size, plus {@link #XLSX_FREE_BYTES}. */
  static final int XLSX_EXPANSION = 200;

  static final int XLSX_FREE_BYTES = 1 << 25;

  /** Bytes between two tags of a workbook's XML. Excel's longest cell takes under a third. */
  static final int XLSX_TEXT_BYTES = 1 << 20;

  /** The sum, over a sheet's array formulas, of the cells that follow each. */
  static final long ARRAY_FORMULA_CHECKS = 1_000_000_000;

  /** Bytes in the chunks of an HDF5 dataset that lie side by side, which are unpacked together. */
  static final int CHUNK_BAND_BYTES = 1 << 30;

  private Limits() {}

  private static int fitting(int most, int heapBytesEach) {
    return (int) Math.min(most, Runtime.getRuntime().maxMemory() / heapBytesEach);
  }

  static String ofCells() {
    return inWords(CELLS, COLUMNS, "cells");
  }

  static String ofRecordLength() {
    return inWords(RECORD_LENGTH, MOST_CHARACTERS, "characters");
  }

  static String ofSequenceLength() {
    return inWords(SEQUENCE_LENGTH, MOST_LETTERS, "letters");
  }

  static String ofDictionary() {
    return inWords(DICTIONARY_BYTES, MOST_DICTIONARY_BYTES, "bytes");
  }

  private static String inWords(int limit, int most, String unit) {
    return "the limit of "
        + limit
        + " "
        + unit
        + (limit < most ? " (a larger -Xmx raises it)" : "");
  }
}
