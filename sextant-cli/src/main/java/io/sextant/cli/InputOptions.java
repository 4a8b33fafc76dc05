package io.sextant.cli;

import io.sextant.io.DataReader;
import io.sextant.io.InputFormat;
import io.sextant.metric.DataType;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How files become records. */
final class InputOptions {
  private static final String STANDARD_INPUT = "-";

  @Option(
      names = "--column",
      paramLabel = "C",
      split = ",",
      description = "The columns to compare: by name, by number from 1, or as a range like 2-141.")
  String[] columns = {};

  @Option(
      names = "--id",
      paramLabel = "C",
      description = "The column of ids. Default: the record's number from 0.")
  @Nullable String id;

  @Option(
      names = "--keep",
      paramLabel = "C",
      split = ",",
      description = "Columns to copy to the output.")
  String[] keep = {};

  @Option(
      names = "--input-format",
      paramLabel = "F",
      description = "One of ${COMPLETION-CANDIDATES}. Default: by name and content.")
  @Nullable InputFormat format;

  @Option(
      names = "--as",
      paramLabel = "hex",
      description = "Read the compared cells as bits, written in hex digits.")
  @Nullable String cells;

  @Option(
      names = "--encoding",
      paramLabel = "E",
      description = "The encoding of text with no byte-order mark. Default: UTF-8.")
  String encoding = "UTF-8";

  @Option(
      names = "--delimiter",
      paramLabel = "D",
      description = "What separates cells; 'tab' for a tab. Default: by content.")
  @Nullable String delimiter;

  @Option(
      names = "--sheet",
      paramLabel = "S",
      description =
          "A workbook's sheet, by name or by number from 1. Default: the first with data.")
  @Nullable String sheet;

  @Option(
      names = "--header",
      negatable = true,
      description = "Whether a table has a row of column names. Default: by content.")
  @Nullable Boolean header;

  @Option(
      names = "--fragments",
      paramLabel = "K",
      description = "Compare every window of K letters of each sequence. Ids are RECORD:OFFSET.")
  @Nullable Integer fragments;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Read only N records, or fragments, of DATA or of each side of a join.")
  long limit = Long.MAX_VALUE;

  /** Returns a new reader with these options, set for the objects that {@code metric} takes. */
  DataReader reader(MetricOptions metric) {
    WrongCall.check(limit >= 0, "--limit cannot be negative");
    DataReader reader =
        new DataReader().columns(columns).keep(keep).encoding(charset()).limit(limit);
    WrongCall.check(
        columns.length == 0 || metric.fields.isEmpty(),
        "each --field names its own columns; leave out --column");
    metric.prepare(reader);
    if (cells != null) {
      WrongCall.check(cells.equalsIgnoreCase("hex"), "--as takes only hex, not '" + cells + "'");
      WrongCall.check(
          metric.fields.isEmpty(),
          "--as does not go with --field; for bits, write --field C=hex:hamming");
      reader.expecting(List.of(DataType.BITS));
    }
    if (id != null) {
      reader.id(id);
    }
    if (format != null) {
      reader.format(format);
    }
    if (fragments != null) {
      int letters = fragments;
      WrongCall.ifRefused(() -> reader.fragments(letters));
    }
    if (sheet != null) {
      reader.sheet(sheet);
    }
    if (header != null) {
      reader.header(header);
    }
    if (delimiter != null) {
      String text = List.of("tab", "\\t").contains(delimiter) ? "\t" : delimiter;
      WrongCall.ifRefused(() -> reader.delimiter(text));
    }
    return reader;
  }

  static boolean isStandard(Path file) {
    return file.toString().equals(STANDARD_INPUT);
  }

  private Charset charset() {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new WrongCall(
          "there is no encoding '" + encoding + "'; try UTF-8, windows-1252 or UTF-16LE");
    }
  }
}
