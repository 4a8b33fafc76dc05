package io.sextant.io;

import io.sextant.io.internal.format.json.JsonLinesWriter;
import io.sextant.io.internal.format.parquet.ParquetWriter;
import io.sextant.io.internal.format.text.DelimitedWriter;
import io.sextant.io.internal.format.vector.IvecsWriter;
import io.sextant.io.internal.format.vector.NpyWriter;
import io.sextant.io.internal.format.xlsx.XlsxWriter;
import io.sextant.io.internal.stream.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The formats that results are written in. */
public enum OutputFormat {
  /** Tab-separated, with a header. */
  TSV,
  /** Comma-separated, with a header. */
  CSV,
  /** JSON Lines: an object for each row. */
  JSONL,
  /** An Excel workbook of one sheet. */
  XLSX,
  /** A NumPy array. It holds only numbers, and {@link NpyWriter} writes it. */
  NPY,
  /** Parquet, with a type for each column. */
  PARQUET,
  /** The numbers of each query's neighbours, which {@link IvecsWriter} writes. */
  IVECS;

  private static final String UNWRITTEN =
      "npz h5 hdf5 hdf he5 h5ad nc mat arrow arrows ipc feather orc avro xls xlsb xlsm ods numbers"
          + " zip tar tgz 7z rar lz4 lzma lz br sz snappy z bgz fasta fa fna faa ffn fas fastq fq"
          + " sam bam fps sdf fvecs bvecs fbin u8bin i8bin ibin pkl pickle pt pth safetensors rds"
          + " rda rdata sav dta sas7bdat sqlite sqlite3 db duckdb xml html htm yaml yml pdf docx"
          + " geojson shp gpkg png svg";

  /** Returns whether this is not text. */
  public boolean isBinary() {
    return this != TSV && this != CSV && this != JSONL;
  }

  /** Returns the format that a file's extension names, beneath any compression. */
  public static Optional<OutputFormat> of(Path file) {
    String extension = Compression.innerExtension(file.toString());
    if (extension.equals("ndjson") || extension.equals("json")) {
      return Optional.of(JSONL);
    } else if (extension.equals("pq") || extension.equals("parq")) {
      return Optional.of(PARQUET);
    }
    return Arrays.stream(values()).filter(format -> format.toString().equals(extension)).findAny();
  }

  /**
   * Returns why a result cannot be written to {@code file}: its extension promises a format, or a
   * compression, that is not written. An unknown extension, or {@code .txt}, promises nothing.
   */
  public static Optional<String> refusal(Path file) {
    // A .bgz file is read as gzip, but the tools that index it need bgzip's own blocks.
    boolean blocked = file.toString().toLowerCase(Locale.ROOT).matches(".*\\.bgzf?");
    String extension = blocked ? "bgz" : Compression.innerExtension(file.toString());
    return Optional.of(extension)
        .filter(List.of(UNWRITTEN.split(" "))::contains)
        .map(_ ->
            ("a result cannot be written as ." + extension)
                + "; end the name in .tsv, .csv, .jsonl, .xlsx or .parquet");
  }

  /**
   * Starts a table on {@code out}.
   *
   * @param raw false to put an apostrophe before CSV text that a spreadsheet would run as a formula
   */
  public TableWriter open(OutputStream out, Header header, boolean raw) throws IOException {
    return switch (this) {
      case TSV -> new DelimitedWriter(out, header.names(), '\t', false);
      case CSV -> new DelimitedWriter(out, header.names(), ',', !raw);
      case JSONL -> new JsonLinesWriter(out, header.names());
      case XLSX -> new XlsxWriter(out, header.names());
      case PARQUET -> new ParquetWriter(out, header);
      case NPY, IVECS ->
          throw new IllegalArgumentException(this + " holds only numbers, not a table");
    };
  }

  /** Returns the name in lower case, which is also the format's extension. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
