package io.sextant.io.internal.format;

import io.sextant.io.InputException;
import io.sextant.io.internal.stream.Input;
import java.io.IOException;
import java.util.regex.Pattern;

/** Names the well-known binary formats that are not read, so that none is reported as bad text. */
public final class ForeignFormats {
  private static final int START_BYTES = 512;
  private static final String AS_TABLE = "save the table as Parquet or CSV";

  /** Each has a pattern for the file's first bytes, with a letter for each byte. */
  private enum Known {
    ARROW(
        "ARROW1\\x00\\x00|FEA1|\\xff{4}.{2}\\x00\\x00",
        "an Arrow IPC or Feather file",
        "save it as Parquet, with to_parquet in pandas or write_parquet in polars"),
    PICKLE(
        "\\x80[\\x02-\\x05]",
        "a Python pickle",
        "load it in Python, and save it as Parquet or npy"),
    SQLITE(
        "SQLite format 3\\x00", "an SQLite database", "export the table with sqlite3 -header -csv"),
    DUCKDB(
        ".{8}DUCK.\\x00\\x00\\x00",
        "a DuckDB database", "export the table with COPY name TO 'name.parquet'"),
    ORC("ORC[^ -~]", "an ORC file", AS_TABLE),
    AVRO("Obj\\x01", "an Avro file", AS_TABLE),
    R(
        "(RD[XB][23]\\n)?[XB]\\n[\\x00\\x02\\x03]\\x00\\x00",
        "R's RDS or RData",
        "save the table with write.csv"),
    STATA("<stata_dta>", "a Stata file", AS_TABLE),
    SPSS("\\$FL[23]@", "an SPSS file", AS_TABLE),
    SAS("\\x00{12}\\xc2\\xea\\x81\\x60", "a SAS file", AS_TABLE),
    MATLAB(
        "MATLAB \\d\\.\\d MAT-file",
        "a MATLAB file",
        "save it with -v7.3, and pass `input_format=hdf5`; each column is then a record"),
    NETCDF("CDF[\\x01\\x02\\x05]", "a classic netCDF file", "save the array as npy"),
    SAFETENSORS(".{4}\\x00{4}\\{\"", "a safetensors file", "save the tensor as npy"),
    BAM("BAM\\x01|CRAM[\\x02-\\x04]", "a BAM or CRAM file", "pipe it in through samtools fastq"),
    ENCRYPTED("PARE", "encrypted Parquet", "save it without encryption"),
    LZ4(
        "\\x04\\x22\\x4d\\x18|\\x02\\x21\\x4c\\x18",
        "compressed with lz4",
        "pipe it in through lz4 -dc"),
    LZMA("\\x5d\\x00\\x00|LZIP\\x01", "compressed with lzma or lzip", "pipe it in through xz -dc"),
    COMPRESS("\\x1f[\\x8b\\x9d]", "compressed twice, or with compress", "unpack it with gzip -d"),
    SNAPPY("\\xff\\x06\\x00\\x00sNaPpY|\\x82SNAPPY", "compressed with snappy", "unpack it"),
    ARCHIVE(
        "7z\\xbc\\xaf|Rar!\\x1a|.{257}ustar",
        "a tar, 7z or rar archive",
        "unpack it, and name a file in it"),
    DOCUMENT(
        "%PDF-\\d|\\x89PNG|\\xff\\xd8\\xff|GIF8[79]a",
        "a PDF or an image", "name a file of texts, vectors or hashes");

    private final String start;
    private final String problem;

    Known(String start, String name, String remedy) {
      this.start = start;
      problem = "this is " + name + ", which Sextant does not read; " + remedy;
    }
  }

  private ForeignFormats() {}

  /** Refuses an input that is about to be read as text, if it is in such a format. */
  public static void refuse(Input input) throws IOException {
    String start = input.peek(START_BYTES);
    // Text may start with the same letters, but has no control characters.
    boolean binary = start.startsWith("%PDF-");
    for (int i = 0; i < start.length(); i++) {
      binary |= start.charAt(i) < '\t';
    }
    if (binary) {
      for (Known known : Known.values()) {
        if (Pattern.compile(known.start, Pattern.DOTALL).matcher(start).lookingAt()) {
          throw new InputException(input.name(), known.problem);
        }
      }
    }
  }
}
