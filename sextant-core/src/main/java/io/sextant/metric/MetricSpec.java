package io.sextant.metric;

import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.edit.Typos;
import io.sextant.internal.metric.sparse.TermWeights;
import io.sextant.internal.metric.sparse.TfIdf;
import io.sextant.internal.metric.sum.WeightedSum;
import io.sextant.metric.Metrics.Parameter;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A built-in metric by name, with its parameters, before the type of its objects is known.
 * Immutable. Two specifications are equal if they mean the same distance: {@code minkowski:p=3}
 * equals {@code minkowski:p=3.0}, and {@code erp} equals {@code erp:gap=0}.
 *
 * {@snippet :
 * MetricSpec spec = MetricSpec.parse("mahalanobis").fittedTo(VectorType.DOUBLES, rows);
 * Metric<double[]> metric = spec.metricFor(VectorType.DOUBLES);
 * }
 *
 * <p>A parameter whose value is {@code data} is yet to be estimated from the objects. Fitting
 * replaces that word by the estimate, so {@link #toString} holds all that must be saved, but for
 * the {@link #weights} of {@code tfidf}. For objects that lie on several machines, implement {@link
 * TrainingData}: send the summary and the step to each partition in turn, and pass what comes back
 * on to the next. Only the summaries travel, and the result is the same as on one machine, to the
 * last bit.
 */
public final class MetricSpec implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient Catalogue.Entry entry;

  /** The parameters that were given; the others have their defaults. */
  private final transient Map<String, String> given;

  private final @Nullable SubstitutionMatrix matrix;

  private final @Nullable TermWeights termWeights;

  /** The metric for the first of the types. It is kept because some take long to make. */
  private transient volatile @Nullable Metric<?> firstMetric;

  private MetricSpec(
      Catalogue.Entry entry,
      Map<String, String> given,
      @Nullable SubstitutionMatrix matrix,
      @Nullable TermWeights termWeights) {
    this.termWeights = termWeights;
    this.entry = entry;
    this.given = given;
    this.matrix = matrix;
  }

  /**
   * Reads a name from the {@linkplain Metrics#catalogue catalogue} and any parameters, as in {@code
   * twed:nu=0.01,lambda=2}, in any letter case.
   *
   * @throws IllegalArgumentException if there is no such metric, or a parameter is wrong
   */
  public static MetricSpec parse(String text) {
    MetricSpec spec = read(text, null);
    var _ = spec.firstMetric(); // Making the metric checks the parameters' values.
    return spec;
  }

  /** Reads the name and the parameters, and leaves their values unchecked. */
  static MetricSpec read(String text, @Nullable SubstitutionMatrix matrix) {
    Catalogue.Entry entry = Catalogue.find(text);
    String name = entry.description().name();
    List<String> keys = entry.description().parameters().stream().map(Parameter::name).toList();
    String pairs = text.contains(":") ? text.substring(text.indexOf(':') + 1) : "";
    Map<String, String> given = new HashMap<>();
    for (String pair : pairs.isBlank() ? new String[0] : pairs.split(",", -1)) {
      String[] sides = pair.split("=", 2);
      String key = sides[0].strip().toLowerCase(Locale.ROOT);
      if (sides.length < 2 || !keys.contains(key)) {
        String takes = keys.isEmpty() ? "no parameters" : entry.description().usage();
        String guess = sides.length < 2 ? "" : Typos.guess(key, keys).map("; "::concat).orElse("");
        throw new IllegalArgumentException(
            "cannot use '" + pair.strip() + "': " + name + " takes " + takes + guess);
      } else if (given.put(key, sides[1].strip()) != null) {
        throw new IllegalArgumentException(name + "'s " + key + " is given twice");
      }
    }
    MetricSpec spec = new MetricSpec(entry, given, null, null);
    return matrix == null ? spec : spec.withMatrix(matrix);
  }

  /** Returns the metric's name in the catalogue. */
  public String name() {
    return entry.description().name();
  }

  /** Returns the kinds of object that the metric measures. */
  public List<DataType<?>> types() {
    return entry.description().types();
  }

  /** Returns what the metric promises. Fitting does not change that. */
  public Set<Fact> facts() {
    return needsFit() ? Objects.requireNonNull(entry.fitter()).facts() : firstMetric().facts();
  }

  /** Returns whether the metric's costs come from a substitution matrix. */
  public boolean takesMatrix() {
    return entry.description().parameters().contains(Catalogue.MATRIX);
  }

  /**
   * Returns this metric with other costs.
   *
   * @throws IllegalArgumentException unless it {@linkplain #takesMatrix takes a matrix}
   */
  public MetricSpec withMatrix(SubstitutionMatrix costs) {
    if (!takesMatrix()) {
      throw new IllegalArgumentException(name() + " takes no matrix");
    }
    return new MetricSpec(
        entry, given, costs.equals(SubstitutionMatrix.mpam()) ? null : costs, null);
  }

  /** Returns the matrix, unless it is the default, mPAM. */
  public Optional<SubstitutionMatrix> matrix() {
    return Optional.ofNullable(matrix);
  }

  /** Returns whether a parameter is yet to be estimated from data. */
  public boolean needsFit() {
    return entry.fitter() != null && !entry.fitter().isFitted(this);
  }

  /** Returns whether the metric is {@code tfidf}, which a join fits to both of its sides. */
  public boolean hasWeights() {
    return name().equals(TfIdf.NAME);
  }

  /**
   * Returns the weights of a fitted {@code tfidf}, as a text that only {@link #withWeights} reads.
   */
  public Optional<String> weights() {
    return termWeights().map(TermWeights::toText);
  }

  /**
   * Returns {@code tfidf} with the {@link #weights} of an earlier fit.
   *
   * @throws IllegalArgumentException if this is another metric, or the text is not such weights
   */
  public MetricSpec withWeights(String weights) {
    if (!hasWeights()) {
      throw new IllegalArgumentException(name() + " takes no weights");
    }
    return with(TermWeights.parse(weights));
  }

  /**
   * Returns {@code tfidf} with the weights of a metric, such as {@code Index.metric} reads from a
   * saved index. It returns this if either is no {@code tfidf}.
   *
   * @param part which part has the weights, if the metric is a weighted sum
   */
  public MetricSpec withWeightsOf(Metric<?> fitted, int part) {
    Metric<?> own = fitted instanceof WeightedSum<?> sum ? sum.parts().get(part).metric() : fitted;
    return hasWeights() && own instanceof TfIdf text ? with(text.weights()) : this;
  }

  Optional<TermWeights> termWeights() {
    return Optional.ofNullable(termWeights);
  }

  MetricSpec with(@Nullable TermWeights weights) {
    return new MetricSpec(entry, given, matrix, weights);
  }

  /** As {@link #fittedTo(DataType, TrainingData)}, for objects in memory. */
  public <T> MetricSpec fittedTo(DataType<T> type, List<T> objects) {
    return fittedTo(type, TrainingData.of(objects));
  }

  /**
   * Returns this metric with its estimates filled in, or itself if there is nothing to fit. With no
   * objects it returns the stand-in of {@link #metricFor}.
   *
   * @throws InvalidObjectException if the metric cannot measure one of the objects
   * @throws IllegalArgumentException if it does not measure that type, or the objects are too few
   */
  public <T> MetricSpec fittedTo(DataType<T> type, TrainingData<T> data) {
    if (!needsFit()) {
      return this;
    }
    checkMeasures(type);
    return Objects.requireNonNull(entry.fitter()).fit(this, type, data);
  }

  /**
   * Returns this metric without the parameter that can be estimated from data, whether its value
   * was estimated or given. So a request agrees with a saved metric if it equals that, or this.
   */
  public MetricSpec unfitted() {
    return entry.fitter() == null ? this : entry.fitter().unfitted(this);
  }

  /**
   * Returns the metric for objects of {@code type}. If it still {@linkplain #needsFit needs
   * fitting}, the result is a stand-in that serves to check objects, but gives other distances.
   *
   * @throws IllegalArgumentException if it does not measure that type
   */
  @SuppressWarnings("unchecked") // An entry's factory measures each type that the entry lists.
  public <T> Metric<T> metricFor(DataType<T> type) {
    checkMeasures(type);
    return (Metric<T>) (type.base() == types().getFirst() ? firstMetric() : create(type));
  }

  private Metric<?> firstMetric() {
    Metric<?> metric = firstMetric;
    if (metric == null) {
      metric = create(types().getFirst());
      firstMetric = metric;
    }
    return metric;
  }

  private <T> Metric<?> create(DataType<T> type) {
    return needsFit()
        ? fittedTo(type, List.of()).metricFor(type)
        : entry.factory().apply(type, this);
  }

  private void checkMeasures(DataType<?> type) {
    if (!types().contains(type.base())) {
      throw new IllegalArgumentException(name() + " does not measure " + type);
    }
  }

  MetricSpec with(String key, String value) {
    Map<String, String> changed = new HashMap<>(given);
    changed.put(key, value);
    return new MetricSpec(entry, changed, matrix, termWeights);
  }

  /** Returns whether a parameter is {@code word}, in any letter case. */
  boolean is(String key, String word) {
    return word.equalsIgnoreCase(text(key));
  }

  String text(String key) {
    for (Parameter parameter : entry.description().parameters()) {
      if (parameter.name().equals(key)) {
        return given.getOrDefault(key, parameter.defaultValue());
      }
    }
    throw new IllegalStateException(name() + " has no parameter " + key);
  }

  double number(String key) {
    try {
      // Double.parseDouble would also take "NaN" and "1d".
      return new BigDecimal(text(key)).doubleValue();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          name() + "'s " + key + " must be a number such as 0.5, not '" + text(key) + "'", e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MetricSpec that
        && needsFit() == that.needsFit()
        && (!needsFit() || name().equals(that.name()))
        && Identity.of(firstMetric()).equals(Identity.of(that.firstMetric()));
  }

  @Override
  public int hashCode() {
    return Identity.of(firstMetric()).hashCode();
  }

  /**
   * Returns the name and the parameters that are not written as their defaults. {@link #parse}
   * reads that back, apart from the {@link #matrix} and the {@link #weights}.
   */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",", name() + ":", "").setEmptyValue(name());
    for (Parameter parameter : entry.description().parameters()) {
      if (!is(parameter.name(), parameter.defaultValue())) {
        text.add(parameter.name() + "=" + text(parameter.name()));
      }
    }
    return text.toString();
  }

  private Object writeReplace() {
    return new SerialSpec(toString(), matrix, termWeights);
  }

  private record SerialSpec(
      String text, @Nullable SubstitutionMatrix matrix, @Nullable TermWeights weights)
      implements Serializable {
    private Object readResolve() {
      return read(text, matrix).with(weights);
    }
  }
}
