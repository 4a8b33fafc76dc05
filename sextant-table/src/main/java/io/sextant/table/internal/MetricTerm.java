package io.sextant.table.internal;

import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricSpec;
import io.sextant.metric.SubstitutionMatrix;
import io.sextant.metric.VectorType;
import io.sextant.table.spec.BitEncoding;
import io.sextant.table.spec.CustomMetric;
import io.sextant.table.spec.UsageException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A metric that the settings name: the whole distance, or that of one field. It is either built in
 * or the user's own.
 *
 * @param bits how the field's cells spell bits, if its text starts with that
 */
record MetricTerm(
    @Nullable BitEncoding bits,
    @Nullable MetricSpec builtIn,
    @Nullable CustomMetric<?> custom,
    String name) {
  /** All that is saved of a user's own metric, so that no file names code to run. */
  static final String CUSTOM = ".java";

  /** Reads a name, which {@code customMetrics} is asked for before the catalogue. */
  static MetricTerm parse(
      String text,
      @Nullable SubstitutionMatrix matrix,
      Function<String, Optional<CustomMetric<?>>> customMetrics) {
    for (BitEncoding bits : BitEncoding.values()) {
      String prefix = bits + ":";
      if (text.regionMatches(true, 0, prefix, 0, prefix.length())) {
        MetricTerm rest = parse(text.substring(prefix.length()), matrix, customMetrics);
        return new MetricTerm(bits, rest.builtIn, rest.custom, rest.name);
      }
    }
    Optional<CustomMetric<?>> custom = customMetrics.apply(text);
    if (custom.isPresent() || text.endsWith(CUSTOM)) {
      return new MetricTerm(null, null, custom.orElse(null), text);
    }
    MetricSpec named = UsageException.ifRefused(() -> MetricSpec.parse(text));
    return of(matrix != null && named.takesMatrix() ? named.withMatrix(matrix) : named);
  }

  static MetricTerm of(MetricSpec builtIn) {
    return new MetricTerm(null, builtIn, null, builtIn.name());
  }

  MetricTerm with(MetricSpec fitted) {
    return new MetricTerm(bits, fitted, null, name);
  }

  /** Says whether this asks for a saved metric, whose fitted parameters it need not repeat. */
  boolean asksFor(MetricTerm saved) {
    return bits == saved.bits
        && (Objects.equals(builtIn, saved.builtIn)
            || (saved.builtIn != null && saved.builtIn.unfitted().equals(builtIn)));
  }

  List<DataType<?>> types() {
    return builtIn != null ? builtIn.types() : List.of(Objects.requireNonNull(custom).type());
  }

  Set<Fact> facts() {
    return builtIn != null ? builtIn.facts() : Objects.requireNonNull(custom).metric().facts();
  }

  boolean measuresPlaces() {
    return builtIn != null && builtIn.name().equals("haversine");
  }

  boolean measuresDates() {
    return builtIn != null && builtIn.name().equals("days");
  }

  /** Returns the type that a field's cells are read as. */
  DataType<?> fieldType() {
    if (bits == null && types().contains(DataType.TEXT)) {
      return DataType.TEXT;
    }
    return bits != null || types().contains(DataType.BITS) ? DataType.BITS : VectorType.DOUBLES;
  }

  @SuppressWarnings("unchecked") // The type is checked.
  <T> Metric<T> metricFor(DataType<T> type) {
    if (builtIn != null) {
      // Tanimoto is the Jaccard distance between the sets of bits that are on.
      boolean setsOfBits =
          type.base() == DataType.BITS && builtIn.equals(MetricSpec.parse("jaccard"));
      return UsageException.ifRefused(
          () -> (setsOfBits ? MetricSpec.parse("tanimoto") : builtIn).metricFor(type));
    }
    CustomMetric<?> own = Objects.requireNonNull(custom);
    UsageException.check(
        own.type().base() == type.base(),
        name + " measures " + own.type() + ", but the data holds " + type);
    return (Metric<T>) own.metric();
  }

  /** Returns the text that is saved, and that {@link #parse} reads back. */
  String spelling() {
    return (bits == null ? "" : bits + ":") + (builtIn == null ? CUSTOM : builtIn.toString());
  }

  /** Names the metric, without the numbers of a matrix or of a fit. */
  String inWords() {
    if (builtIn == null) {
      return "your own metric";
    }
    return (bits == null ? "" : bits + ":")
        + builtIn.unfitted()
        + (builtIn.equals(builtIn.unfitted()) ? "" : " (fitted to the data)")
        + (builtIn.matrix().isEmpty() ? "" : " (with a matrix)");
  }
}
