package io.sextant.table.spec;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One term of a weighted sum over columns.
 *
 * @param columns a column, or several with commas between them
 * @param metric as {@link Setting#METRIC} takes it; {@code hex:} or {@code integer:} in front makes
 *     bits of the cells
 */
public record FieldSpec(double weight, String columns, String metric) {
  private static final String WEIGHT_AND_COLUMNS =
      "(?s)(?:\\s*(-?\\d*\\.?\\d+(?:[eE][-+]?\\d+)?)\\s*\\*)?(.+?)";

  /** A column's name may hold an equals sign, and so may a metric's parameters, after a colon. */
  private static final Pattern FORM = Pattern.compile(WEIGHT_AND_COLUMNS + "=([^=:]+(?::.*)?)");

  /** Drops outer blanks, and refuses a weight that is not above 0. */
  public FieldSpec {
    UsageException.check(
        weight > 0 && Double.isFinite(weight), "a weight must be a number above 0, not " + weight);
    columns = columns.strip();
    metric = metric.strip();
  }

  /** Reads {@code [WEIGHT*]COLUMNS=METRIC}. */
  public static FieldSpec parse(String text) {
    Matcher parts = FORM.matcher(text);
    UsageException.check(
        parts.matches(),
        "`field` '" + text + "' is not [WEIGHT*]COLUMNS=METRIC, as '0.5*2-4=euclidean' is");
    double weight = parts.group(1) == null ? 1 : Double.parseDouble(parts.group(1));
    return new FieldSpec(weight, parts.group(2), parts.group(3));
  }

  /** Returns the text that {@link #parse} reads back. */
  @Override
  public String toString() {
    boolean needsWeight = weight != 1 || columns.contains("*");
    return (needsWeight ? weight + "*" : "") + columns + "=" + metric;
  }
}
