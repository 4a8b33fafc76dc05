package io.sextant.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.stream.Input;
import org.jspecify.annotations.Nullable;

/** Refuses a setting that a format has no use for, so that none is silently ignored. */
final class UnusedSettings {
  private UnusedSettings() {}

  /** {@code missing} says whether spellings of a missing value were given. */
  static void refuse(Input input, InputFormat format, ReadOptions options, boolean missing)
      throws InputException {
    String setting = options.queries ? null : unused(input, format, options, missing);
    if (setting != null) {
      throw new InputException(
          input.name(), "it is read as " + format + ", which has no use for " + setting);
    }
  }

  private static @Nullable String unused(
      Input input, InputFormat format, ReadOptions options, boolean missing) {
    if (options.sheet != null && format != InputFormat.XLSX && !options.shared) {
      return "`sheet`";
    } else if (format.isBinary() && !input.encoding().equals(UTF_8)) {
      return "`encoding`";
    } else if (options.shared) {
      return null;
    } else if (options.delimiter != null
        && format != InputFormat.CSV
        && format != InputFormat.TSV) {
      return "`delimiter`";
    }
    // To say that a format has the header that it always has, or lacks one, does no harm.
    return switch (format) {
      case LINES, CSV, TSV, JSONL, XLSX, HEX, VECTORS -> null;
      case PARQUET -> Boolean.FALSE.equals(options.header) ? "`header=false`" : null;
      default ->
          Boolean.TRUE.equals(options.header) ? "`header=true`" : missing ? "`missing`" : null;
    };
  }
}
