package io.sextant.io;

/** The sizes past which input is refused. docs/command-line.md states them. */
final class Limits {
  /** Characters in a line or a CSV record. */
  static final int RECORD_LENGTH = 1 << 25;

  /** Letters in a FASTA record. */
  static final int SEQUENCE_LENGTH = 1_000_000_000;

  /** Letters in a substitution matrix: the printable ASCII characters. */
  static final int MATRIX_LETTERS = 94;

  /** Numbers in a vector, or cells in a row. */
  static final int COLUMNS = 1 << 20;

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

  private Limits() {}
}
