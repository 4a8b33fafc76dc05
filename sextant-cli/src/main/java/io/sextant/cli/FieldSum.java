package io.sextant.cli;

import io.sextant.io.Field;
import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.metric.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The weighted sum that {@code --field} options spell. */
final class FieldSum implements MetricChoice {
  private static final Pattern FIELD =
      Pattern.compile("(?:\\s*(-?\\d*\\.?\\d+(?:[eE][-+]?\\d+)?)\\s*\\*)?([^=*]+)=(.+)");

  /** Goes before a metric that would otherwise take the digits for text. */
  private static final String HEX = "hex:";

  private final List<String> options;
  private final List<MetricChoice> chosen = new ArrayList<>();
  private final List<Field> fields = new ArrayList<>();
  private final List<Part<List<Object>, ?>> parts = new ArrayList<>();

  FieldSum(List<String> options, Function<String, MetricChoice> choices) {
    this.options = List.copyOf(options);
    for (String option : options) {
      Matcher match = FIELD.matcher(option);
      WrongCall.check(
          match.matches(),
          "--field '" + option + "' is not [WEIGHT*]COLUMNS=METRIC, as '0.5*2-4=euclidean' is");
      double weight = match.group(1) == null ? 1 : Double.parseDouble(match.group(1));
      String metric = match.group(3).strip();
      boolean hex = metric.regionMatches(true, 0, HEX, 0, HEX.length());
      MetricChoice choice = choices.apply(hex ? metric.substring(HEX.length()) : metric);
      WrongCall.check(
          !choice.types().contains(DataType.DISTANCES), "a distance matrix cannot be a --field");
      DataType<?> type = hex ? DataType.BITS : usualType(choice);
      chosen.add(choice);
      fields.add(new Field(columns(match.group(2)), type));
      addPart(weight, choice.metricFor(type));
    }
  }

  private static DataType<?> usualType(MetricChoice choice) {
    if (choice.types().contains(DataType.TEXT)) {
      return DataType.TEXT;
    }
    return choice.types().contains(DataType.BITS) ? DataType.BITS : VectorType.DOUBLES;
  }

  static List<String> columns(String text) {
    return List.of(text.strip().split("\\s*,\\s*"));
  }

  private void addPart(double weight, Metric<?> metric) {
    parts.add(WrongCall.ifRefused(() -> Part.ofField(weight, parts.size(), metric)));
  }

  List<String> options() {
    return options;
  }

  /** Returns the options with each metric {@linkplain Metrics#fitted fitted} to its field. */
  List<String> fitted(Fitter fitter) {
    List<String> fitted = new ArrayList<>(options);
    for (int i = 0; i < fitted.size(); i++) {
      if (chosen.get(i) instanceof Named named && named.types().contains(VectorType.DOUBLES)) {
        String columns = options.get(i).substring(0, options.get(i).indexOf('=') + 1);
        fitted.set(i, columns + fitter.fit(named.text(), i));
      }
    }
    return fitted;
  }

  List<Field> fields() {
    return fields;
  }

  @Override
  public List<DataType<?>> types() {
    return List.of(DataType.FIELDS);
  }

  @Override
  @SuppressWarnings("unchecked") // The type is checked to be that of fields.
  public <T> Metric<T> metricFor(DataType<T> type) {
    WrongCall.check(type == DataType.FIELDS, "--field needs tables, but a file holds " + type);
    return (Metric<T>) Metrics.sum(parts);
  }
}
