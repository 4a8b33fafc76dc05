package io.sextant.io.internal.stream;

/**
 * The sizes past which input is refused. docs/limits.md states them. Those that only reading can
 * reveal shrink with the heap, so that the refusal comes before the memory runs out.
 */
public final class Limits {
  private static final int MOST_CHARACTERS = 1 << 25;
  private static final int MOST_LETTERS = 1_000_000_000;
  private static final int MOST_DICTIONARY_BYTES = 1 << 30;

  /** Numbers in a vector. */
  public static final int COLUMNS = 1 << 20;

  /** Cells in a row of text. */
  public static final int CELLS = fitting(COLUMNS, 512);

  /** Characters in a line or a CSV record. */
  public static final int RECORD_LENGTH = fitting(MOST_CHARACTERS, 16);

  /** Letters in a FASTA record. */
  public static final int SEQUENCE_LENGTH = fitting(MOST_LETTERS, 8);

  /** Bytes that xz may take for its dictionary, which it allocates as soon as the header asks. */
  static final int DICTIONARY_BYTES = fitting(MOST_DICTIONARY_BYTES, 2);

  /** Letters in a substitution matrix: the printable ASCII characters. */
  public static final int MATRIX_LETTERS = 94;

  /** Records in one file: about the longest Java array. */
  public static final int RECORDS = 2_000_000_000;

  /** Rows of a sparse matrix. Its empty ones take no bytes in a file, but some in memory. */
  public static final int SPARSE_ROWS = fitting(RECORDS, 128);

  /** Levels of arrays and objects in JSON, and of elements in a workbook's XML. */
  public static final int NESTING = 100;

  /** Characters in a JSON key or number. */
  public static final int JSON_WORD_LENGTH = 10_000;

  /** Rows in a sheet, columns in it, and characters in a cell that is written: as in Excel. */
  public static final int SHEET_ROWS = 1 << 20;

  public static final int SHEET_COLUMNS = 1 << 14;
  public static final int SHEET_CELL_LENGTH = Short.MAX_VALUE;

  /** A workbook may unpack to this many times its size, plus {@link #XLSX_FREE_BYTES}. */
  public static final int XLSX_EXPANSION = 200;

  public static final int XLSX_FREE_BYTES = 1 << 25;

  /** Bytes between two tags of a workbook's XML. Excel's longest cell takes under a third. */
  public static final int XLSX_TEXT_BYTES = 1 << 20;

  /** The sum, over a sheet's array formulas, of the cells that follow each. */
  public static final long ARRAY_FORMULA_CHECKS = 1_000_000_000;

  /** Bytes in the chunks of an HDF5 dataset that lie side by side, which are unpacked together. */
  public static final int CHUNK_BAND_BYTES = 1 << 30;

  private Limits() {}

  private static int fitting(int most, int heapBytesEach) {
    return (int) Math.min(most, Runtime.getRuntime().maxMemory() / heapBytesEach);
  }

  public static String ofCells() {
    return inWords(CELLS, COLUMNS, "cells");
  }

  public static String ofRecordLength() {
    return inWords(RECORD_LENGTH, MOST_CHARACTERS, "characters");
  }

  public static String ofSequenceLength() {
    return inWords(SEQUENCE_LENGTH, MOST_LETTERS, "letters");
  }

  public static String ofSparseRows() {
    return inWords(SPARSE_ROWS, RECORDS, "rows");
  }

  static String ofDictionary() {
    return inWords(DICTIONARY_BYTES, MOST_DICTIONARY_BYTES, "bytes");
  }

  private static String inWords(int limit, int most, String unit) {
    String remedy = limit < most ? " (a larger -Xmx raises it)" : "";
    return "the limit of " + limit + " " + unit + remedy;
  }
}
