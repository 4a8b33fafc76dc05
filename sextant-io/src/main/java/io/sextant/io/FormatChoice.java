package io.sextant.io;

import io.sextant.io.internal.format.text.Sniffer;
import io.sextant.io.internal.format.vector.BinaryRecords;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.tabular.TableRecords;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Opens an input in the format that is given, declared or sniffed, if the options suit that. */
final class FormatChoice {
  private FormatChoice() {}

  static Records<?> open(Input input, @Nullable InputFormat format, ReadOptions options)
      throws IOException {
    InputFormat known = format != null ? format : InputFormat.declaredBy(input);
    boolean plainQueries =
        options.queries()
            && options.fields().isEmpty()
            && options.roles().isEmpty()
            && options.choosesColumns()
            && (known == null ? Sniffer.isPlainList(input, options) : known == InputFormat.LINES);
    ReadOptions used = plainQueries ? options.withoutColumns() : options;
    Records<?> records = (known != null ? known : Sniffer.format(input, used)).open(input, used);
    if (records instanceof BinaryRecords<?> vectors && !options.fields().isEmpty()) {
      return TableRecords.open(input.name(), vectors.asRows(), used.withoutHeader());
    } else if (records instanceof TableRecords) {
      return records;
    } else if (!options.roles().isEmpty()) {
      String option = options.roles().keySet().iterator().next().option;
      throw new InputException(input.name(), "this format has no column for " + option);
    } else if (known == InputFormat.HDF5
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
