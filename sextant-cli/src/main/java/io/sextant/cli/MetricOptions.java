package io.sextant.cli;

import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.Field;
import io.sextant.io.InputException;
import io.sextant.io.Source;
import io.sextant.io.Spelling;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.SubstitutionMatrix;
import io.sextant.metric.VectorType;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which distance to use. */
final class MetricOptions {
  private static final String CODE = Spelling.OWN_CODE;

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description =
          "The distance, as NAME or NAME:key=value ('sextant metrics' lists them), or your own as"
              + " My.java. Default: levenshtein for text, euclidean for vectors, hamming for hex,"
              + " tanimoto for FPS.")
  @Nullable String name;

  @Option(
      names = "--matrix",
      paramLabel = "mpam|FILE",
      description =
          "The costs for weighted-edit, or for substitution, which it implies. Default: mpam.")
  @Nullable String matrixName;

  @Option(
      names = "--field",
      paramLabel = "[WEIGHT*]C=METRIC",
      description = "A term of a weighted sum over columns, like '0.5*2-4=euclidean'. Repeatable.")
  List<String> fields = new ArrayList<>();

  /** Null if the data will choose. */
  private @Nullable MetricChoice choice;

  private final List<Path> files = new ArrayList<>();
  private boolean matrixUsed;
  private @Nullable SubstitutionMatrix matrix;

  /** The metric of a saved file, which any options must agree with. */
  private @Nullable Spelling required;

  /** Whether the options came from that file. A file never chooses code to run. */
  private boolean fromFile;

  /** What messages call that file. */
  private String origin = "";

  /** Takes the metric from a saved file, unless the options give it again. */
  void follow(Spelling saved, String origin) {
    this.origin = origin;
    required = saved;
    fromFile = name == null && fields.isEmpty();
    if (!fromFile) {
      name = name == null ? null : asFitted(name, Objects.requireNonNullElse(saved.name(), ""));
      for (int i = 0; i < Math.min(fields.size(), saved.fields().size()); i++) {
        fields.set(i, asFitted(fields.get(i), saved.fields().get(i)));
      }
    } else {
      name = saved.name();
      fields = saved.fields();
    }
    if (matrixName == null && !saved.matrix().isEmpty()) {
      matrix = WrongCall.ifRefused(() -> toMatrix(saved.matrix()));
    }
  }

  /** A metric that was fitted to the saved data is not fitted again to other data. */
  private static String asFitted(String given, String saved) {
    return isEstimated(given) && saved.startsWith(given + ":") ? saved : given;
  }

  /** Returns whether the metric has parameters yet to be estimated from the data. */
  boolean needsAllData() {
    return Stream.concat(Stream.ofNullable(name), fields.stream())
        .anyMatch(MetricOptions::isEstimated);
  }

  private static boolean isEstimated(String option) {
    return option.substring(option.lastIndexOf('=') + 1).strip().equalsIgnoreCase("mahalanobis");
  }

  /** Returns the spelling of the {@linkplain #prepare prepared} metric. */
  Spelling spelling(DataType<?> type) {
    String named = name != null ? name : matrixName != null ? "substitution" : usualFor(type);
    return new Spelling(
        fields.isEmpty() ? plain(named) : null,
        fields.stream()
            .map(field ->
                field.substring(0, field.indexOf('=') + 1)
                    + plain(field.substring(field.indexOf('=') + 1)))
            .toList(),
        matrix == null ? List.of() : toTexts(matrix));
  }

  private static String plain(String metric) {
    String text = metric.strip().toLowerCase(Locale.ROOT);
    return text.endsWith(CODE) ? CODE : text;
  }

  private static List<String> toTexts(SubstitutionMatrix matrix) {
    List<String> texts = new ArrayList<>(List.of(matrix.letters()));
    int size = matrix.letters().length();
    for (int cell = 0; cell < size * size; cell++) {
      texts.add(Double.toString(matrix.cost(cell / size, cell % size)));
    }
    return texts;
  }

  private static SubstitutionMatrix toMatrix(List<String> texts) {
    int size = texts.getFirst().length();
    WrongCall.check(texts.size() == 1 + (long) size * size, "the saved matrix is not square");
    double[][] costs = new double[size][size];
    for (int cell = 0; cell < size * size; cell++) {
      costs[cell / size][cell % size] = Double.parseDouble(texts.get(1 + cell));
    }
    return SubstitutionMatrix.of(texts.getFirst(), costs);
  }

  /** Makes the metric, so that a mistake shows before any data is read, and prepares the reader. */
  void prepare(DataReader reader) {
    if (!fields.isEmpty()) {
      WrongCall.check(name == null, "each --field names its own metric; leave out --metric");
      FieldSum sum = new FieldSum(fields, this::choose);
      reader.fields(sum.fields());
      choice = sum;
    } else if (name != null || matrixName != null) {
      choice = choose(name == null ? "substitution" : name);
      reader.expecting(choice.types());
      reader.anyLength(
          choice.metricFor(choice.types().getFirst()).facts().contains(Fact.ANY_LENGTH));
    }
    WrongCall.check(
        matrixName == null || matrixUsed,
        "--matrix goes with --metric substitution or weighted-edit");
  }

  /** Returns the fields of the {@linkplain #prepare prepared} metric, if it is a sum. */
  List<Field> summedFields() {
    return choice instanceof FieldSum sum ? sum.fields() : List.of();
  }

  private MetricChoice choose(String text) {
    if (text.toLowerCase(Locale.ROOT).endsWith(CODE)) {
      WrongCall.check(
          !fromFile,
          origin
              + " was made with your own metric; give its Java file again, with "
              + (fields.isEmpty() ? "--metric" : "every --field"));
      files.add(Path.of(text));
      return new UserMetric(Path.of(text));
    }
    Metrics.Description metric = WrongCall.ifRefused(() -> Metrics.describe(text));
    boolean takesMatrix = metric.parameters().stream().anyMatch(p -> p.name().equals("matrix"));
    matrixUsed |= takesMatrix;
    MetricChoice named = new MetricChoice.Named(text, takesMatrix ? matrix() : null);
    var _ = named.metricFor(metric.types().getFirst()); // Checks the parameters.
    return named;
  }

  private @Nullable SubstitutionMatrix matrix() {
    if (matrixName == null || matrixName.equalsIgnoreCase("mpam")) {
      return matrix;
    }
    files.add(Path.of(matrixName));
    try {
      matrix = new DataReader().readMatrix(Source.of(Path.of(matrixName)));
      return matrix;
    } catch (InputException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the files that the {@linkplain #prepare prepared} metric read, and {@code others}. */
  List<Path> inputsWith(@Nullable Path... others) {
    return Stream.concat(files.stream(), Stream.of(others).filter(Objects::nonNull)).toList();
  }

  /** Returns the metric for what a {@linkplain #prepare prepared} reader has read. */
  <T> Metric<T> metricFor(Dataset<T> data) {
    fitTo(data);
    return metricFor(data.type());
  }

  /** Returns the {@linkplain #prepare prepared} metric, which must need no more fitting. */
  <T> Metric<T> metricFor(DataType<T> type) {
    if (required != null && !required.equals(spelling(type))) {
      throw new WrongCall(
          (origin + " was made with another metric, " + inWords(required))
              + "; leave out --metric, --matrix and --field");
    }
    return (choice == null ? new MetricChoice.Named(usualFor(type), null) : choice).metricFor(type);
  }

  /** Writes what a metric estimates from the data into its spelling, which a model then keeps. */
  void fit(DataType<?> type, Fitter fitter) {
    if (choice instanceof FieldSum sum && type == DataType.FIELDS) {
      fields = sum.fitted(fitter);
      choice = sum.options().equals(fields) ? sum : new FieldSum(fields, this::choose);
    } else if (choice instanceof MetricChoice.Named named && type instanceof VectorType) {
      name = fitter.fit(named.text(), 0);
      choice = new MetricChoice.Named(name, named.matrix());
    }
  }

  private <T> void fitTo(Dataset<T> data) {
    if (choice == null) {
      data.declaredMetric().ifPresent(declared -> adopt(declared, data.name()));
    }
    try {
      fit(
          data.type(),
          (text, field) ->
              data.type() instanceof VectorType<T> vectors
                  ? Metrics.fitted(text, vectors, data.objects())
                  : Metrics.fitted(
                      text,
                      VectorType.DOUBLES,
                      data.objects().stream()
                          .map(record -> (double[]) ((List<?>) record).get(field))
                          .toList()));
    } catch (InvalidObjectException e) {
      throw new UncheckedIOException(data.locate(e));
    } catch (IllegalArgumentException e) {
      throw new BadInput(data.name(), String.valueOf(e.getMessage()));
    }
  }

  /** Takes the metric that a file declares. It is never code to run. */
  private void adopt(String declared, String file) {
    try {
      name = Metrics.describe(declared).name();
      choice = new MetricChoice.Named(name, null);
    } catch (IllegalArgumentException e) {
      throw new BadInput(
          file,
          ("it is made for the distance '" + declared.replaceAll("[^\\w -]", "?"))
              + "', which Sextant lacks; choose one with --metric");
    }
  }

  /** Names a saved metric, without the numbers of a matrix or a covariance. */
  static String inWords(Spelling saved) {
    String text = saved.name() == null ? String.join(" + ", saved.fields()) : saved.name();
    return text.replaceAll("(?<=mahalanobis):\\S+", " (with a saved covariance)")
            .replace(CODE, "your own")
        + (saved.matrix().isEmpty() ? "" : " (with a saved matrix)");
  }

  private static String usualFor(DataType<?> type) {
    if (type.base() == DataType.BITS) {
      return type == DataType.BITS ? "hamming" : "tanimoto";
    }
    return type instanceof VectorType ? "euclidean" : "levenshtein";
  }
}
