package io.sextant.io;

import io.sextant.io.internal.format.ForeignFormats;
import io.sextant.io.internal.format.bio.BioFormat;
import io.sextant.io.internal.format.text.Sniffer;
import io.sextant.io.internal.format.text.Svmlight;
import io.sextant.io.internal.record.ColumnRole;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Compression;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.tabular.TableRecords;
import io.sextant.metric.DataType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens an input in the format that is given, declared or sniffed, if the options suit that. */
final class FormatChoice {
  private final Input input;
  private final InputFormat format;
  private final ReadOptions options;

  FormatChoice(Input input, @Nullable InputFormat given, ReadOptions options) throws IOException {
    if (given != null && !given.isBinary()) {
      ForeignFormats.refuse(input);
    }
    InputFormat known = given != null ? given : InputFormat.declaredBy(input);
    boolean plainQueries =
        options.queries
            && options.fields.isEmpty()
            && options.roles.isEmpty()
            && options.choosesColumns()
            && (known == null ? Sniffer.isPlainList(input, options) : known == InputFormat.LINES);
    this.input = input;
    this.options = plainQueries ? options.withoutColumns() : options;
    this.format = known != null ? known : sniff(input, this.options);
    String unused = options.queries ? null : unusedSetting();
    if (unused != null) {
      throw new InputException(
          input.name(), "it is read as " + format + ", which has no use for " + unused);
    }
  }

  /** Says whether neither a setting nor the source's name gives its format. */
  static boolean isUnnamed(Source source, @Nullable InputFormat given) {
    return given == null
        && InputFormat.ofExtension(Compression.innerExtension(source.name())) == null;
  }

  /** Finds a setting that the format has no use for, so that none is silently ignored. */
  private @Nullable String unusedSetting() {
    if (options.sheet != null && format != InputFormat.XLSX && !options.shared) {
      return "`sheet`";
    } else if (format.isBinary() && !options.encoding.equals(StandardCharsets.UTF_8)) {
      return "`encoding`";
    } else if (options.shared) {
      return null;
    } else if (options.delimiter != null
        && format != InputFormat.CSV
        && format != InputFormat.TSV) {
      return "`delimiter`";
    }
    boolean missing = options.missing != null && !options.missing.isEmpty();
    // To say that a format has the header that it always has, or lacks one, does no harm.
    return switch (format) {
      case LINES, CSV, TSV, JSONL, XLSX, HEX, VECTORS -> null;
      case PARQUET -> Boolean.FALSE.equals(options.header) ? "`header=false`" : null;
      default ->
          Boolean.TRUE.equals(options.header) ? "`header=true`" : missing ? "`missing`" : null;
    };
  }

  private static InputFormat sniff(Input input, ReadOptions options) throws IOException {
    if (Svmlight.isLike(input, options)) {
      return InputFormat.SVMLIGHT;
    }
    boolean fingerprints =
        options.content == Content.FINGERPRINTS
            && options.delimiter == null
            && !options.choosesColumns();
    return fingerprints
        ? InputFormat.FPS
        : InputFormat.valueOf(Sniffer.format(input, options).name());
  }

  /** Returns the format of the opened input. Any table with tabs counts as TSV. */
  InputFormat format() {
    String delimiter = input.delimiter();
    return delimiter.isEmpty()
        ? format
        : delimiter.equals("\t") ? InputFormat.TSV : InputFormat.CSV;
  }

  /** Returns how to copy the opened input. */
  Copier copier() throws InputException {
    return format.format.copier(input);
  }

  Records<?> open() throws IOException {
    return checked(input.name(), format, format.format.open(input, options), options);
  }

  /** Returns the records, if they have a use for the options. Data in memory has no format. */
  static Records<?> checked(
      String name, @Nullable InputFormat format, Records<?> records, ReadOptions options)
      throws InputException {
    String subject = format == null ? "an array" : "this format";
    boolean hasText =
        records.type().base() == DataType.TEXT
            || !options.fields.isEmpty()
            || !options.roles.isEmpty()
            || !options.conditions.isEmpty();
    if (!options.cleaning.isNone() && !hasText && !options.queries) {
      String setting = options.cleaning.onlyFolds() ? "`ignore_case` or `clean`" : "`clean`";
      throw new InputException(
          name, "it holds " + records.type() + ", so it has no use for " + setting);
    } else if (records instanceof TableRecords) {
      return records;
    } else if (options.countsFilled) {
      throw new InputException(name, subject + " has no columns for " + ColumnRole.COMPLETE.option);
    }
    boolean sized = format == InputFormat.FASTA || format == InputFormat.FASTQ;
    for (Map.Entry<ColumnRole, List<String>> role : options.roles.entrySet()) {
      if (!sized || !role.getValue().equals(BioFormat.SIZE)) {
        throw new InputException(
            name,
            subject
                + " has no column for "
                + role.getKey().option
                + (sized ? " but size, from a header's ;size=N" : ""));
      }
    }
    if (!options.conditionsOptional
        && records.selection().conditions().size() < options.conditions.size()) {
      throw new InputException(
          name,
          subject
              + " has no column for `where`"
              + (sized ? " but size, from a header's ;size=N" : ""));
    } else if (options.queries) {
      return records;
    }
    ReadOptions rest = options.copy();
    rest.conditions = List.of();
    rest.roles = Map.of();
    rest.keep = sized && options.keep.equals(BioFormat.SIZE) ? List.of() : options.keep;
    // Named arrays stand for columns.
    boolean named =
        format == InputFormat.HDF5
            || (format == InputFormat.NPZ && records.type() != DataType.SPARSE);
    if (named
        ? !options.fields.isEmpty() || options.id != null || !options.keep.isEmpty()
        : rest.choosesColumns()) {
      throw new InputException(
          name,
          subject + " has no columns to choose; leave out `column`, `field`, `id` and `keep`");
    }
    if (options.content.isHex()
        && (records.type().base() != DataType.BITS
            || (options.content == Content.INTEGERS && format == InputFormat.FPS))) {
      throw new InputException(name, "it holds " + records.type() + ", so it has no use for `as`");
    }
    return records;
  }
}
