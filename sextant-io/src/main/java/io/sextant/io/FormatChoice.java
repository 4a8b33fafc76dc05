package io.sextant.io;

import io.sextant.io.internal.format.text.Sniffer;
import io.sextant.io.internal.format.vector.BinaryRecords;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.tabular.TableRecords;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Opens an input in the format that is given, declared or sniffed, if the options suit that. */
final class FormatChoice {
  private final Input input;
  private final InputFormat format;
  private final ReadOptions options;

  FormatChoice(Input input, @Nullable InputFormat given, ReadOptions options) throws IOException {
    InputFormat known = given != null ? given : InputFormat.declaredBy(input);
    boolean plainQueries =
        options.queries()
            && options.fields().isEmpty()
            && options.roles().isEmpty()
            && options.choosesColumns()
            && (known == null ? Sniffer.isPlainList(input, options) : known == InputFormat.LINES);
    this.input = input;
    this.options = plainQueries ? options.withoutColumns() : options;
    this.format = known != null ? known : sniff(input, this.options);
  }

  private static InputFormat sniff(Input input, ReadOptions options) throws IOException {
    boolean fingerprints =
        options.content() == Content.FINGERPRINTS
            && options.delimiter() == null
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
    Records<?> records = format.format.open(input, options);
    if (records instanceof BinaryRecords<?> vectors && !options.fields().isEmpty()) {
      return TableRecords.open(input.name(), vectors.asRows(), options.withoutHeader());
    } else if (records instanceof TableRecords) {
      return records;
    } else if (!options.roles().isEmpty()) {
      String option = options.roles().keySet().iterator().next().option;
      throw new InputException(input.name(), "this format has no column for " + option);
    } else if (format == InputFormat.HDF5
        && options.fields().isEmpty()
        && options.id() == null
        && options.keep().isEmpty()) {
      return records; // Its datasets stand for columns.
    } else if (options.choosesColumns() && !options.queries()) {
      throw new InputException(
          input.name(),
          "this format has no columns to choose; leave out `column`, `field`, `id` and `keep`");
    }
    return records;
  }
}
