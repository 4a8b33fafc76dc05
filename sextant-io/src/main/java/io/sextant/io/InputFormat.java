package io.sextant.io;

import io.sextant.io.internal.format.bio.Fasta;
import io.sextant.io.internal.format.bio.Fastq;
import io.sextant.io.internal.format.bio.Fps;
import io.sextant.io.internal.format.hdf5.Hdf5;
import io.sextant.io.internal.format.json.JsonRecords;
import io.sextant.io.internal.format.json.JsonTable;
import io.sextant.io.internal.format.parquet.ParquetRows;
import io.sextant.io.internal.format.text.DelimitedRows;
import io.sextant.io.internal.format.text.LineRows;
import io.sextant.io.internal.format.vector.Npy;
import io.sextant.io.internal.format.vector.Vecs;
import io.sextant.io.internal.format.xlsx.Xlsx;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Compression;
import io.sextant.io.internal.stream.Input;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The formats that a {@link DataReader} reads. */
public enum InputFormat {
  /** One text a line. */
  LINES,
  /** A table whose delimiter is a comma, a semicolon, a tab or a bar. */
  CSV,
  /** A table whose delimiter is a tab. */
  TSV,
  /** JSON Lines, or one JSON array of records. Keys are the columns. */
  JSONL,
  /** A sheet of an Excel workbook. */
  XLSX,
  /** Sequences, each below a {@code >} line whose first word is its id. */
  FASTA,
  /** Sequencing reads, each below an {@code @} line whose first word is its id. */
  FASTQ,
  /** chemfp's fingerprints: hex digits, a tab and an id on each line. */
  FPS,
  /** One bit string a line, as a hexadecimal number. Blanks separate it from any other columns. */
  HEX,
  /** One vector a line, its numbers separated by blanks, perhaps after a word as its id. */
  VECTORS,
  /** A NumPy array of real numbers, one vector a row. */
  NPY,
  /** TEXMEX vectors of float32. */
  FVECS,
  /** TEXMEX vectors of unsigned bytes. */
  BVECS,
  /** TEXMEX vectors of int32, which are read as doubles. */
  IVECS,
  /** A Parquet file, or a folder of its parts. A list of numbers is a vector. */
  PARQUET,
  /** An HDF5 file as ann-benchmarks lays it out: {@code train} as data, {@code test} as queries. */
  HDF5;

  /** Returns whether this is not text. */
  public boolean isBinary() {
    return switch (this) {
      case XLSX, NPY, FVECS, BVECS, IVECS, PARQUET, HDF5 -> true;
      default -> false;
    };
  }

  Records<?> open(Input input, ReadOptions options) throws IOException {
    input.noteFormat(this);
    return switch (this) {
      case LINES -> LineRows.openLines(input, options);
      case CSV -> DelimitedRows.openCsv(input, options);
      case TSV -> DelimitedRows.openTsv(input, options);
      case JSONL -> JsonTable.open(input, options);
      case XLSX -> Xlsx.open(input, options);
      case FASTA -> Fasta.open(input);
      case FASTQ -> new Fastq(input);
      case FPS -> Fps.open(input, options);
      case HEX -> LineRows.openHex(input, options);
      case VECTORS -> LineRows.openVectors(input, options);
      case NPY -> Npy.open(input);
      case FVECS -> Vecs.open(input, "f4");
      case BVECS -> Vecs.open(input, "u1");
      case IVECS -> Vecs.open(input, "i4");
      case PARQUET -> ParquetRows.open(input, options);
      case HDF5 -> Hdf5.open(input, options);
    };
  }

  /** Returns the format that the input's first bytes or its extension give, or null. */
  static @Nullable InputFormat declaredBy(Input input) throws IOException {
    if (Npy.recognises(input)) {
      return NPY;
    } else if (isWorkbook(input)) {
      return XLSX;
    } else if (input.startsWith("PAR1\u0015")) { // PAR1 alone is a gene. A Thrift field follows.
      return PARQUET;
    } else if (input.startsWith("\u0089HDF\r\n\u001a\n")) {
      return HDF5;
    }
    InputFormat named = ofExtension(Compression.innerExtension(input.name()));
    if (named != null) {
      return named;
    } else if (Fps.recognises(input)) {
      return FPS;
    } else if (isJson(input.head().stripLeading())) {
      return JSONL;
    }
    return Fasta.recognises(input) ? FASTA : Fastq.recognises(input) ? FASTQ : null;
  }

  /** Takes in any zip or older Office file, so that it gets a message with the cure. */
  private static boolean isWorkbook(Input input) throws IOException {
    String start = HexFormat.of().formatHex(Compression.peek(input.bytes(), Integer.BYTES));
    return start.equals("504b0304") || start.equals("d0cf11e0");
  }

  /** Looks at the first letter here, so that other text loads no library. */
  private static boolean isJson(String head) {
    return (head.startsWith("{") || head.startsWith("[")) && JsonRecords.recognises(head);
  }

  static @Nullable InputFormat ofExtension(String extension) {
    if (List.of("fa", "fna", "faa", "ffn", "fas").contains(extension)) {
      return FASTA;
    } else if (extension.equals("fq")) {
      return FASTQ;
    } else if (extension.equals("ndjson") || extension.equals("json")) {
      return JSONL;
    } else if (extension.equals("h5")) {
      return HDF5;
    }
    for (InputFormat format : values()) {
      if (format.toString().equals(extension)) {
        return format;
      }
    }
    return null;
  }

  /** Returns the name in lower case, which is also the format's extension. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
