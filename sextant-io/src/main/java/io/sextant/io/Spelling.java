package io.sextant.io;

import io.sextant.metric.Metrics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A metric as a saved file records it, in the words of the command line.
 *
 * @param name what {@link Metrics#named} takes, or {@link #OWN_CODE}; null for a sum of fields
 * @param fields each term of a sum, as {@code [WEIGHT*]COLUMNS=METRIC}
 * @param matrix the letters and then each cost, row by row, if a file gave them
 */
public record Spelling(@Nullable String name, List<String> fields, List<String> matrix) {
  /** All that is recorded of a user's own metric, so that no file names code to run. */
  public static final String OWN_CODE = ".java";

  /** Copies the lists. */
  public Spelling {
    fields = List.copyOf(fields);
    matrix = List.copyOf(matrix);
  }

  /** Returns the spelling of a metric that has no fields and no matrix of its own. */
  public static Spelling of(String name) {
    return new Spelling(name, List.of(), List.of());
  }
}
