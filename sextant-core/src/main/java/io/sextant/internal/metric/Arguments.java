package io.sextant.internal.metric;

import io.sextant.metric.Metrics.Description;
import io.sextant.metric.Metrics.Parameter;
import io.sextant.metric.SubstitutionMatrix;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a catalogue entry is given: the values of {@code key=value,...}, and perhaps a matrix. */
final class Arguments {
  private final String metric;
  private final Map<String, String> values = new HashMap<>();
  private final @Nullable SubstitutionMatrix matrix;

  Arguments(Description description, String text, @Nullable SubstitutionMatrix matrix) {
    metric = description.name();
    this.matrix = matrix;
    for (Parameter parameter : description.parameters()) {
      values.put(parameter.name(), parameter.defaultValue());
    }
    if (matrix != null && !values.containsKey("matrix")) {
      throw new IllegalArgumentException(metric + " takes no matrix");
    }
    Set<String> given = new HashSet<>();
    for (String pair : text.isBlank() ? new String[0] : text.split(",", -1)) {
      String[] sides = pair.split("=", 2);
      String key = sides[0].strip().toLowerCase(Locale.ROOT);
      if (sides.length < 2 || !values.containsKey(key)) {
        String takes = values.isEmpty() ? "no parameters" : description.usage();
        String guess =
            sides.length < 2 ? "" : Typos.guess(key, values.keySet()).map("; "::concat).orElse("");
        throw new IllegalArgumentException(
            "cannot use '" + pair.strip() + "': " + metric + " takes " + takes + guess);
      } else if (!given.add(key)) {
        throw new IllegalArgumentException(metric + "'s " + key + " is given twice");
      }
      values.put(key, sides[1].strip());
    }
  }

  /** Returns whether a parameter is {@code word}, in any letter case. */
  boolean is(String key, String word) {
    return word.equalsIgnoreCase(values.get(key));
  }

  String text(String key) {
    return Objects.requireNonNull(values.get(key), key);
  }

  double number(String key) {
    String value = text(key);
    try {
      // Double.parseDouble would also take "NaN" and "1d".
      return new BigDecimal(value).doubleValue();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          metric + "'s " + key + " must be a number such as 0.5, not '" + value + "'", e);
    }
  }

  /** Returns the matrix that was given, or else mPAM. */
  SubstitutionMatrix matrix() {
    if (!is("matrix", "mpam")) {
      throw new IllegalArgumentException(
          "the only matrix with a name is mpam; give any other apart, as with --matrix FILE");
    }
    return matrix == null ? SubstitutionMatrix.mpam() : matrix;
  }
}
