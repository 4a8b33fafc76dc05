package io.sextant.io;

import io.sextant.io.internal.format.ForeignFormats;
import io.sextant.io.internal.format.Format;
import io.sextant.io.internal.format.bio.BioFormat;
import io.sextant.io.internal.format.hdf5.Hdf5Format;
import io.sextant.io.internal.format.json.JsonFormat;
import io.sextant.io.internal.format.parquet.ParquetFormat;
import io.sextant.io.internal.format.text.Svmlight;
import io.sextant.io.internal.format.text.TextFormat;
import io.sextant.io.internal.format.vector.BigAnn;
import io.sextant.io.internal.format.vector.Npy;
import io.sextant.io.internal.format.vector.Npz;
import io.sextant.io.internal.format.vector.Vecs;
import io.sextant.io.internal.format.xlsx.XlsxFormat;
import io.sextant.io.internal.stream.Compression;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The formats that a {@link DataReader} reads. */
public enum InputFormat {
  /** One text a line. */
  LINES(TextFormat.LINES),
  /** A table whose delimiter is a comma, a semicolon, a tab or a bar. */
  CSV(TextFormat.CSV, "psv"),
  /** A table whose delimiter is a tab. */
  TSV(TextFormat.TSV, "tab"),
  /** JSON Lines, or one JSON array of records. Keys are the columns. */
  JSONL(new JsonFormat(), "ndjson", "json"),
  /**
   * One array of a zip of NumPy arrays, or a sparse matrix of SciPy's. It comes before XLSX, which
   * claims every other zip.
   */
  NPZ(new Npz()),
  /** A sheet of an Excel workbook. */
  XLSX(new XlsxFormat()),
  /** Sequences, each below a {@code >} line whose first word is its id. */
  FASTA(BioFormat.FASTA, "fa", "fna", "faa", "ffn", "fas"),
  /** Sequencing reads, each below an {@code @} line whose first word is its id. */
  FASTQ(BioFormat.FASTQ, "fq"),
  /** chemfp's fingerprints: hex digits, a tab and an id on each line. */
  FPS(BioFormat.FPS),
  /** One bit string a line, as a hexadecimal number. Blanks separate it from any other columns. */
  HEX(TextFormat.HEX),
  /** One vector a line, its numbers separated by blanks, perhaps after a word as its id. */
  VECTORS(TextFormat.VECTORS),
  /** Sparse vectors as SVMlight and LIBSVM write them. Indexes are taken as they are written. */
  SVMLIGHT(new Svmlight(0), "svm", "libsvm", "svml"),
  /** The same with indexes from 1, which are lowered to match the columns of an array. */
  SVMLIGHT1(new Svmlight(1)),
  /** A NumPy array of real numbers, one vector a row. */
  NPY(new Npy()),
  /** TEXMEX vectors of float32. */
  FVECS(new Vecs("f4")),
  /** TEXMEX vectors of unsigned bytes. */
  BVECS(new Vecs("u1")),
  /** TEXMEX vectors of int32, which are read as doubles. */
  IVECS(new Vecs("i4")),
  /** Vectors of float32, as in big-ann-benchmarks. */
  FBIN(new BigAnn("f4")),
  /** Vectors of unsigned bytes, as in big-ann-benchmarks. */
  U8BIN(new BigAnn("u1")),
  /** Vectors of signed bytes, as in big-ann-benchmarks. */
  I8BIN(new BigAnn("i1")),
  /** A Parquet file, or a folder of its parts. A list of numbers is a vector. */
  PARQUET(new ParquetFormat(), "pq", "parq"),
  /** An HDF5 file as ann-benchmarks lays it out: {@code train} as data, {@code test} as queries. */
  HDF5(new Hdf5Format(), "h5", "he5");

  @SuppressWarnings("ImmutableEnumChecker") // Formats have no state.
  final Format format;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> otherExtensions;

  InputFormat(Format format, String... otherExtensions) {
    this.format = format;
    this.otherExtensions = List.of(otherExtensions);
  }

  /** Returns whether this is not text. */
  public boolean isBinary() {
    return format.isBinary();
  }

  /** Returns the format that a source's name or first bytes give, if they give one. */
  public static Optional<InputFormat> of(Source source) throws InputException {
    try (Input input = Input.open(source, StandardCharsets.UTF_8)) {
      return Optional.ofNullable(declaredBy(input));
    } catch (IOException e) {
      throw InputErrors.reading(source, e);
    }
  }

  /** Returns the format that the input's first bytes or its extension give, or null. */
  static @Nullable InputFormat declaredBy(Input input) throws IOException {
    InputFormat signed = recognising(input, true);
    InputFormat named =
        signed != null ? signed : ofExtension(Compression.innerExtension(input.name()));
    if (named == null || !named.isBinary()) {
      ForeignFormats.refuse(input);
    }
    return named != null ? named : recognising(input, false);
  }

  private static @Nullable InputFormat recognising(Input input, boolean binary) throws IOException {
    for (InputFormat known : values()) {
      if (known.isBinary() == binary && known.format.recognises(input)) {
        return known;
      }
    }
    return null;
  }

  static @Nullable InputFormat ofExtension(String extension) {
    for (InputFormat known : values()) {
      if (known.toString().equals(extension) || known.otherExtensions.contains(extension)) {
        return known;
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
