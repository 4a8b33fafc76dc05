package io.sextant.table.internal;

import io.sextant.internal.metric.strand.BothStrands;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.Source;
import io.sextant.io.internal.Notes;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricSpec;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.metric.SubstitutionMatrix;
import io.sextant.metric.VectorType;
import io.sextant.table.spec.BitEncoding;
import io.sextant.table.spec.CustomMetric;
import io.sextant.table.spec.FieldSpec;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The distance that the settings name, before the data has settled the type of its objects: one
 * metric, a weighted sum of fields, or none if the data is to choose.
 */
public final class MetricChoice {
  /** Fits a metric to the data, wherever that lies. */
  public interface DataFitter {
    /** Returns {@code metric} fitted to the objects, or to one of their fields if they have any. */
    MetricSpec fit(MetricSpec metric, int field);
  }

  private static final int LISTS_SAMPLED = 100;
  private static final String IUPAC = ":iupac=1";
  private static final String IF_MISSING = "if-missing";

  /** With a field's number, the note that holds its TF-IDF weights. */
  private static final String WEIGHTS = "weights.";

  /** One for each term of a sum, and otherwise none. */
  private final List<FieldSpec> fields;

  private final List<MetricTerm> terms;

  /** The distance of each field where a record lacks it, or none if every field is needed. */
  private final List<Double> ifMissing;

  private final boolean bothStrands;

  private MetricChoice(
      List<FieldSpec> fields, List<MetricTerm> terms, List<Double> ifMissing, boolean bothStrands) {
    this.bothStrands = bothStrands;
    this.ifMissing = ifMissing;
    this.fields = fields;
    this.terms = terms;
  }

  /** Returns what {@code spec} names. It must agree with any saved metric, or leave that out. */
  static MetricChoice of(Spec spec, Environment environment, @Nullable SavedSpec saved)
      throws InputException {
    UsageException.check(
        !spec.has(Setting.METRIC) || !spec.has(Setting.FIELD),
        "each `field` names its own metric; leave out `metric`");
    MetricChoice kept = saved == null ? null : saved(saved.notes());
    SubstitutionMatrix matrix = saved == null ? null : savedMatrix(saved.notes());
    if (spec.has(Setting.MATRIX)) {
      String file = spec.get(Setting.MATRIX).orElseThrow();
      matrix =
          file.equalsIgnoreCase("mpam")
              ? null
              : new DataReader().readMatrix(Source.of(Path.of(file)));
    }
    String usual = spec.is(Setting.IUPAC) || spec.is(Setting.BOTH_STRANDS) ? "levenshtein" : null;
    String name =
        spec.get(Setting.METRIC).orElse(spec.has(Setting.MATRIX) ? "substitution" : usual);
    MetricChoice given =
        saved != null && !spec.has(Setting.METRIC, Setting.FIELD)
            ? saved(saved.notes(), matrix)
            : parse(name, spec.list(Setting.FIELD), matrix, environment.customMetrics());
    UsageException.check(
        given.terms.stream().allMatch(term -> term.builtIn() != null || term.custom() != null),
        saved == null
            ? "no metric of your own was given under that name"
            : saved.name()
                + " was made with your own metric; give it again, with "
                + (given.isSum() ? "every `field`" : "`metric`"));
    UsageException.check(
        !spec.has(Setting.MATRIX) || given.builtIns().anyMatch(MetricSpec::takesMatrix),
        "`matrix` goes with `metric` substitution or weighted-edit");
    if (spec.has(Setting.IF_MISSING)) {
      given = given.ifMissing(spec.list(Setting.IF_MISSING));
    }
    if (spec.is(Setting.IUPAC)) {
      given = given.withIupac();
      UsageException.check(
          kept == null || kept.isDefault() || kept.toString().endsWith(IUPAC),
          (saved == null ? "" : saved.name())
              + " was made without `iupac`; leave that out, or make it again");
    }
    if (spec.is(Setting.BOTH_STRANDS)) {
      given = given.onBothStrands();
    }
    if (saved == null || kept == null || kept.isDefault()) {
      return given;
    }
    MetricChoice agreed = given.agreeingWith(kept, saved.name());
    UsageException.check(
        !spec.has(Setting.IF_MISSING) || given.ifMissing.equals(kept.ifMissing),
        (saved.name() + " was made " + (kept.ifMissing.isEmpty() ? "without" : "with another"))
            + " `if_missing`; leave that out, or make it again");
    return agreed;
  }

  private MetricChoice withIupac() {
    UsageException.check(
        !isSum(), "`iupac` does not go with `field`; write `field=C=levenshtein" + IUPAC + "`");
    MetricSpec plain = terms.getFirst().builtIn();
    if (plain == null
        || Metrics.describe(plain.name()).parameters().stream()
            .noneMatch(parameter -> parameter.name().equals(Setting.IUPAC.name()))) {
      throw new UsageException(
          "`iupac` goes with hamming and the edit distances at unit cost, such as levenshtein and infix-levenshtein, not with "
              + this);
    }
    MetricTerm term = MetricTerm.of(MetricSpec.parse(plain.name() + IUPAC));
    return new MetricChoice(fields, List.of(term), ifMissing, bothStrands);
  }

  private MetricChoice onBothStrands() {
    UsageException.check(!isSum(), "`both_strands` does not go with `field`");
    MetricChoice both = new MetricChoice(fields, terms, ifMissing, true);
    try {
      var _ = both.metricFor(DataType.TEXT);
    } catch (UsageException _) {
      throw new UsageException(
          "`both_strands` goes with a built-in metric on sequences, such as levenshtein, not with "
              + this);
    }
    return both;
  }

  private MetricChoice ifMissing(List<Double> given) {
    UsageException.check(isSum(), "`if_missing` needs `field`");
    UsageException.check(
        given.size() == 1 || given.size() == fields.size(),
        ("give `if_missing` one number, or one for each `field`, not " + given.size())
            + (" for " + fields.size()));
    UsageException.check(
        given.stream().allMatch(distance -> distance >= 0), "`if_missing` must be at least 0");
    List<Double> each =
        given.size() == 1 ? Collections.nCopies(fields.size(), given.getFirst()) : given;
    boolean anyOptional = each.stream().anyMatch(Double::isFinite);
    return new MetricChoice(fields, terms, anyOptional ? each : List.of(), bothStrands);
  }

  private double ifMissing(int field) {
    return ifMissing.isEmpty() ? Double.POSITIVE_INFINITY : ifMissing.get(field);
  }

  /** Returns the metric that notes hold. It cannot measure if it is a user's own. */
  public static MetricChoice saved(Map<String, String> notes) {
    return saved(notes, savedMatrix(notes));
  }

  private static MetricChoice saved(
      Map<String, String> notes, @Nullable SubstitutionMatrix matrix) {
    List<FieldSpec> fields = Notes.list(notes, "field").stream().map(FieldSpec::parse).toList();
    MetricChoice choice =
        parse(Notes.first(notes, "metric"), fields, matrix, _ -> Optional.empty());
    List<Double> ifMissing = Notes.list(notes, IF_MISSING).stream().map(Double::valueOf).toList();
    return (ifMissing.isEmpty() ? choice : choice.ifMissing(ifMissing))
        .fitted((metric, field) -> {
          String weights = notes.get(WEIGHTS + field);
          return weights == null
              ? metric
              : UsageException.ifRefused(() -> metric.withWeights(weights));
        });
  }

  /**
   * Refuses cells that spell lists under a metric on words, which would take in their punctuation.
   */
  void checkWords(Dataset<?> data) throws InputException {
    for (int i = 0; i < terms.size(); i++) {
      MetricSpec metric = terms.get(i).builtIn();
      int field = i;
      if (metric != null
          && (metric.toString().equals("jaccard")
              || (metric.name().equals("tversky") && !metric.toString().contains("q=")))
          && data.size() > 0
          && data.objects().stream()
                      .limit(LISTS_SAMPLED)
                      .map(object -> isSum() ? ((List<?>) object).get(field) : object)
                      .filter(MetricChoice::spellsList)
                      .count()
                  * 2
              > Math.min(data.size(), LISTS_SAMPLED)) {
        throw new InputException(
            data.name(),
            "its cells spell lists, whose brackets and commas "
                + metric.name()
                + " would take for parts of words; write the items with blanks between them, or save the lists as JSON Lines or Parquet");
      }
    }
  }

  private static boolean spellsList(Object cell) {
    return cell instanceof String text && text.startsWith("[") && text.endsWith("]");
  }

  private static MetricChoice parse(
      @Nullable String name,
      List<FieldSpec> fields,
      @Nullable SubstitutionMatrix matrix,
      Function<String, Optional<CustomMetric<?>>> customMetrics) {
    Stream<String> texts =
        fields.isEmpty() ? Stream.ofNullable(name) : fields.stream().map(FieldSpec::metric);
    List<MetricTerm> terms =
        texts.map(text -> MetricTerm.parse(text, matrix, customMetrics)).toList();
    UsageException.check(
        !fields.isEmpty() || terms.stream().allMatch(term -> term.bits() == null),
        "only a `field` takes a prefix before its metric; for bits, use `as`");
    MetricChoice choice = new MetricChoice(fields, terms, List.of(), false);
    UsageException.check(
        fields.isEmpty()
            || choice.builtIns().noneMatch(metric -> metric.types().contains(DataType.DISTANCES)),
        "a distance matrix cannot be a `field`");
    return choice;
  }

  /** A matrix is saved as its letters, and then each cost, row by row. */
  private static @Nullable SubstitutionMatrix savedMatrix(Map<String, String> notes) {
    List<String> texts = Notes.list(notes, "matrix");
    if (texts.isEmpty()) {
      return null;
    }
    int size = texts.getFirst().length();
    UsageException.check(texts.size() == 1 + (long) size * size, "the saved matrix is not square");
    double[][] costs = new double[size][size];
    return UsageException.ifRefused(() -> {
      for (int cell = 0; cell < size * size; cell++) {
        costs[cell / size][cell % size] = Double.parseDouble(texts.get(1 + cell));
      }
      return SubstitutionMatrix.of(texts.getFirst(), costs);
    });
  }

  /** Returns the notes that {@link #saved} reads. */
  public Map<String, String> notes() {
    Map<String, String> notes = new HashMap<>();
    Notes.putList(notes, isSum() ? "field" : "metric", spell(MetricTerm::spelling));
    Notes.putList(notes, IF_MISSING, ifMissing);
    builtIns()
        .flatMap(metric -> metric.matrix().stream())
        .findAny()
        .ifPresent(matrix -> {
          List<Object> items = new ArrayList<>(List.of(matrix.letters()));
          int size = matrix.letters().length();
          for (int cell = 0; cell < size * size; cell++) {
            items.add(matrix.cost(cell / size, cell % size));
          }
          Notes.putList(notes, "matrix", items);
        });
    return notes;
  }

  private List<String> spell(Function<MetricTerm, String> ofTerm) {
    List<String> texts = new ArrayList<>();
    for (MetricTerm term : terms) {
      FieldSpec field = isSum() ? fields.get(texts.size()) : null;
      texts.add(
          field == null
              ? ofTerm.apply(term)
              : new FieldSpec(field.weight(), field.columns(), ofTerm.apply(term)).toString());
    }
    return texts;
  }

  /** A metric that was fitted to the saved data is not fitted again to other data. */
  private MetricChoice agreeingWith(MetricChoice kept, String origin) {
    boolean agrees = fields.size() == kept.fields.size();
    List<MetricTerm> agreed = new ArrayList<>();
    for (int i = 0; agrees && i < terms.size(); i++) {
      MetricTerm saved = kept.terms.get(i);
      agrees =
          terms.get(i).asksFor(saved)
              && (!isSum()
                  || (fields.get(i).weight() == kept.fields.get(i).weight()
                      && fields.get(i).columns().equalsIgnoreCase(kept.fields.get(i).columns())));
      agreed.add(saved.builtIn() == null ? terms.get(i) : saved);
    }
    UsageException.check(
        agrees,
        (origin + " was made with another metric, " + kept)
            + "; leave out `metric`, `matrix` and `field`");
    return new MetricChoice(fields, agreed, kept.ifMissing, bothStrands);
  }

  private Stream<MetricSpec> builtIns() {
    return terms.stream().flatMap(term -> Stream.ofNullable(term.builtIn()));
  }

  private boolean isSum() {
    return !fields.isEmpty();
  }

  /** Returns whether the data is yet to choose the metric. */
  public boolean isDefault() {
    return terms.isEmpty();
  }

  /** Returns whether the metric, or a field's, is an inner product. */
  boolean mayBeNegative() {
    return terms.stream().anyMatch(term -> term.facts().contains(Fact.NEGATED_SIMILARITY));
  }

  /** Returns whether the metric has parameters yet to be estimated from the data. */
  public boolean needsFit() {
    return builtIns().anyMatch(MetricSpec::needsFit);
  }

  /**
   * Returns how each term needs its cells read.
   *
   * @param otherColumns those of each field in this table; empty if they are the fields' own
   */
  List<ReaderSpec.TermCells> readings(List<String> otherColumns) {
    List<ReaderSpec.TermCells> readings = new ArrayList<>();
    for (MetricTerm term : terms) {
      int i = readings.size();
      String columns =
          !isSum() ? null : otherColumns.isEmpty() ? fields.get(i).columns() : otherColumns.get(i);
      List<DataType<?>> types = isSum() ? List.of(term.fieldType()) : term.types();
      readings.add(
          new ReaderSpec.TermCells(
              columns,
              types,
              term.facts().contains(Fact.ANY_LENGTH),
              term.measuresPlaces(),
              term.measuresDates(),
              term.bits() == BitEncoding.INTEGER,
              Double.isFinite(ifMissing(i))));
    }
    return readings;
  }

  /** Returns whether one empty field among several rules a record out. */
  boolean needsEveryField() {
    return fields.size() > 1 && ifMissing.isEmpty();
  }

  /** Returns the name of each field's column of distances. */
  public List<String> distanceNames() {
    return fields.stream()
        .map(field -> "distance_" + field.columns().replaceAll("\\s*,\\s*", "_"))
        .toList();
  }

  int fieldCount() {
    return fields.size();
  }

  /** Returns this, or if it is the default, the metric that the file declares or its type has. */
  MetricChoice orDefault(DataType<?> type, Dataset<?> data) throws InputException {
    if (!isDefault()) {
      return this;
    }
    String usual =
        type instanceof VectorType || type == DataType.SPARSE
            ? "euclidean"
            : type == DataType.BITS
                ? "hamming"
                : type == DataType.FINGERPRINTS ? "tanimoto" : "levenshtein";
    String name = data.declaredMetric().orElse(usual);
    try {
      return new MetricChoice(
          List.of(), List.of(MetricTerm.of(MetricSpec.parse(name))), List.of(), bothStrands);
    } catch (IllegalArgumentException e) {
      throw new InputException(
          data.name(),
          "it is made for the distance '"
              + name.replaceAll("[^\\w -]", "?")
              + "', which Sextant lacks; choose one with `metric`");
    }
  }

  /** Returns this with the parameters that its metrics estimate from the data. */
  public MetricChoice fitted(DataFitter fitter) {
    List<MetricTerm> fitted = new ArrayList<>();
    for (MetricTerm term : terms) {
      MetricSpec metric = term.builtIn();
      fitted.add(
          metric != null && metric.needsFit()
              ? term.with(fitter.fit(metric, fitted.size()))
              : term);
    }
    return new MetricChoice(fields, fitted, ifMissing, bothStrands);
  }

  /** Fits to the data. Weights are also fitted to {@code otherSide}, which a join may have. */
  <T> MetricChoice fittedTo(Dataset<T> data, List<T> otherSide) {
    return fitted((metric, field) -> {
      List<T> objects =
          metric.hasWeights() && !otherSide.isEmpty()
              ? Stream.concat(data.objects().stream(), otherSide.stream()).toList()
              : data.objects();
      return isSum()
          ? fitField(metric, terms.get(field).fieldType(), objects, field)
          : metric.fittedTo(data.type(), objects);
    });
  }

  /** Returns the notes that {@link #saved} reads, with the weights that a model's file lacks. */
  public Map<String, String> notesWithWeights() {
    Map<String, String> notes = notes();
    for (int i = 0; i < terms.size(); i++) {
      String name = WEIGHTS + i;
      Optional.ofNullable(terms.get(i).builtIn())
          .flatMap(MetricSpec::weights)
          .ifPresent(weights -> notes.put(name, weights));
    }
    return notes;
  }

  @SuppressWarnings("unchecked") // The field was read as this type.
  private static <P> MetricSpec fitField(
      MetricSpec metric, DataType<P> type, List<?> records, int field) {
    return metric.fittedTo(
        type,
        records.stream()
            .map(record -> (P) ((List<?>) record).get(field))
            .filter(value -> !"".equals(value))
            .toList());
  }

  /** Returns the metric. Until it is {@linkplain #fitted fitted}, it can only check objects. */
  @SuppressWarnings("unchecked") // The type is checked to be that of fields.
  public <T> Metric<T> metricFor(DataType<T> type) {
    if (!isSum()) {
      Metric<T> metric = terms.getFirst().metricFor(type);
      return bothStrands
          ? (Metric<T>) UsageException.ifRefused(() -> BothStrands.of(metric))
          : metric;
    }
    UsageException.check(type == DataType.FIELDS, "`field` needs tables, but a file holds " + type);
    List<Part<List<Object>, ?>> parts = new ArrayList<>();
    for (MetricTerm term : terms) {
      int field = parts.size();
      parts.add(
          Part.ofField(fields.get(field).weight(), field, term.metricFor(term.fieldType()))
              .ifMissing(ifMissing(field)));
    }
    return (Metric<T>) Metrics.sum(parts);
  }

  /** Names the metric for a message. */
  @Override
  public String toString() {
    return String.join(" + ", spell(MetricTerm::inWords));
  }
}
