package io.sextant.metric;

import io.sextant.internal.metric.bits.BitMetric;
import io.sextant.internal.metric.bits.BitTversky;
import io.sextant.internal.metric.bits.Tversky;
import io.sextant.internal.metric.edit.Typos;
import io.sextant.internal.metric.sequence.Hamming;
import io.sextant.internal.metric.sequence.Substitution;
import io.sextant.internal.metric.sequence.WeightedEdit;
import io.sextant.internal.metric.series.SeriesMetric;
import io.sextant.internal.metric.sets.Jaccard;
import io.sextant.internal.metric.sets.TokenTversky;
import io.sextant.internal.metric.sparse.Shingles;
import io.sextant.internal.metric.sparse.SparseDistance;
import io.sextant.internal.metric.sparse.SparseMetric;
import io.sextant.internal.metric.sparse.TermWeights;
import io.sextant.internal.metric.sparse.TfIdf;
import io.sextant.internal.metric.tree.TreeEdit;
import io.sextant.internal.metric.vector.Covariance;
import io.sextant.metric.Metrics.Description;
import io.sextant.metric.Metrics.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The built-in metrics by name. An entry has the name that its metric gives in {@code identity()},
 * which saved files hold, so names and parameters must never change.
 */
final class Catalogue {
  static final Parameter MATRIX =
      new Parameter("matrix", "mpam", "the costs, unless a matrix is given apart");

  static final Parameter IUPAC =
      new Parameter("iupac", "0", "1 lets the ambiguity codes of DNA and RNA match");
  private static final Parameter DIMENSIONS =
      new Parameter("dimensions", "2", "how many numbers in a row make one point");

  /** The value of a parameter that is yet to be estimated. */
  private static final String FROM_DATA = "data";

  private static final String COVARIANCE = "covariance";

  private static final List<Entry> ENTRIES =
      List.of(
          edits("levenshtein", "insertions, deletions and substitutions", Metrics::levenshtein),
          edits(
              "damerau",
              "those edits, and swaps of neighbours, for typing errors",
              Metrics::damerau),
          edits("osa", "as damerau, but swapped letters are not edited again", Metrics::osa),
          edits("indel", "insertions and deletions alone", Metrics::indel),
          edits(
              "normalized-levenshtein",
              "edits over the longer length, for texts of different lengths",
              Metrics::normalizedLevenshtein),
          edits(
              "infix-levenshtein",
              "edits from the query to any run of the match, for reads and primers",
              Metrics::infixLevenshtein),
          edits(
              "prefix-levenshtein",
              "edits from the query to any prefix of the match, for autocomplete",
              Metrics::prefixLevenshtein),
          text(
              "jaro-winkler",
              "1 minus a similarity that favours a common start, for names",
              _ -> Metrics.jaroWinkler()),
          text(
              "weighted-edit",
              "the cheapest alignment under a matrix's costs, for proteins and DNA",
              Catalogue::weightedEdit,
              MATRIX,
              new Parameter("gap", "max", "the cost of a gap; max is the matrix's greatest cost"),
              new Parameter("insert", "gap", "the cost of a gap in the query, if that differs")),
          text("exact", "0 if equal and 1 if not, for codes and labels", _ -> Metrics.exact()),
          text("days", "days between ISO dates or timestamps", _ -> Metrics.days()),
          of(
              "hamming",
              "positions that differ, in hashes or in texts of one length",
              List.of(DataType.TEXT, DataType.BITS),
              Catalogue::hamming,
              IUPAC),
          of(
              "tanimoto",
              "the share of set bits that differ, for molecules' fingerprints",
              List.of(DataType.BITS),
              (_, _) -> BitMetric.TANIMOTO),
          text(
              "jaccard",
              "the share of words or q-grams that differ, for names and titles",
              Catalogue::jaccard,
              new Parameter("q", "0", "the letters in a q-gram, or 0 for words"),
              new Parameter("words", "1", "the words in a run, or shingle, for long documents")),
          text(
                  TfIdf.NAME,
                  "1 minus the cosine of q-grams or words, weighted by rarity, for names and documents",
                  given -> new TfIdf(given.number("q"), given.termWeights().orElseThrow()),
                  new Parameter("q", "3", "the letters in a q-gram, or 0 for words"))
              .fittedBy(new TermFitter()),
          of(
              "tversky",
              "Dice's overlap of words, q-grams or bits, or how much of the query a match contains",
              List.of(DataType.TEXT, DataType.BITS),
              Catalogue::tversky,
              new Parameter("alpha", "0.5", "the weight of what only the query has"),
              new Parameter("beta", "0.5", "the weight of what only the match has"),
              new Parameter("q", "0", "the letters in a q-gram, or 0 for words")),
          text(
              "substitution",
              "a matrix's costs, position by position, in sequences of one length",
              given -> new Substitution(costs(given)),
              MATRIX),
          vector("euclidean", "straight-line distance", (type, _) -> Metrics.euclidean(type))
              .orSparse(SparseDistance.EUCLIDEAN),
          vector("manhattan", "sum of absolute differences", (type, _) -> Metrics.manhattan(type)),
          vector("chebyshev", "greatest absolute difference", (type, _) -> Metrics.chebyshev(type)),
          vector(
              "minkowski",
              "the p-norm of the differences",
              (type, given) -> Metrics.minkowski(type, given.number("p")),
              new Parameter("p", "2", "the power, from 0.05; below 1 it is not a metric")),
          vector(
              "correlation",
              "1 minus Pearson's r, for profiles whose level and scale mean nothing",
              (type, _) -> Metrics.correlation(type)),
          vector(
                  "inner-product",
                  "the negative of the dot product, so that the largest comes first",
                  (type, _) -> Metrics.innerProduct(type))
              .orSparse(SparseDistance.INNER_PRODUCT),
          vector(
              "angular",
              "the angle between vectors, in radians",
              (type, _) -> Metrics.angular(type)),
          vector(
                  "cosine",
                  "1 minus the cosine of that angle, for embeddings",
                  (type, _) -> Metrics.cosine(type))
              .orSparse(SparseDistance.COSINE),
          vector(
                  "mahalanobis",
                  "straight-line distance after whitening, for columns of different scales",
                  (type, given) ->
                      Metrics.mahalanobis(type, Covariance.parse(given.text(COVARIANCE))),
                  new Parameter(
                      COVARIANCE,
                      FROM_DATA,
                      "estimated from the data, or else its numbers row by row"))
              .fittedBy(new CovarianceFitter()),
          vector(
              "jensen-shannon",
              "the root of the divergence in bits, for distributions",
              (type, _) -> Metrics.jensenShannon(type)),
          vector(
              "emd",
              "earth mover's distance, for histograms whose bins lie in order",
              (type, _) -> Metrics.emd(type)),
          vector(
              "haversine",
              "kilometres between places, as latitude and longitude in degrees",
              (type, _) -> Metrics.haversine(type)),
          vector(
              "erp",
              "edit distance with real penalty, for time series that shift",
              (type, given) -> SeriesMetric.erp(type, given.number("gap")),
              new Parameter("gap", "0", "the value that a skipped number is compared with")),
          vector(
              "msm",
              "move-split-merge, for time series that stretch",
              (type, given) -> SeriesMetric.msm(type, given.number("cost")),
              new Parameter("cost", "1", "the least cost of a split or a merge")),
          vector(
              "twed",
              "time warp edit distance, for time series whose slopes matter",
              (type, given) -> SeriesMetric.twed(type, given.number("nu"), given.number("lambda")),
              new Parameter("nu", "0.001", "the stiffness: the cost of each step of time"),
              new Parameter("lambda", "1", "the penalty for skipping a number")),
          vector(
              "dtw",
              "dynamic time warping, for time series that vary in speed",
              (type, given) -> SeriesMetric.dtw(type, given.number("window")),
              new Parameter("window", "0.1", "how far to warp, as a share of the longer series")),
          vector(
              "hausdorff",
              "the farthest that a point lies from the other set, for shapes",
              (type, given) -> SeriesMetric.hausdorff(type, given.number("dimensions")),
              DIMENSIONS),
          vector(
              "frechet",
              "the discrete Frechet distance, for routes and other curves",
              (type, given) -> SeriesMetric.frechet(type, given.number("dimensions")),
              DIMENSIONS),
          text(
              "tree-edit",
              "nodes inserted, deleted and renamed, in trees written like {a{b}{c}}",
              _ -> new TreeEdit()),
          of(
              "precomputed",
              "the entries of a square distance matrix",
              List.of(DataType.DISTANCES),
              (_, _) -> Metrics.precomputed()));

  /** A metric's description, how to make it for one of its types, and how to fit it to data. */
  record Entry(
      Description description,
      BiFunction<DataType<?>, MetricSpec, Metric<?>> factory,
      @Nullable Fitter fitter) {
    Entry fittedBy(Fitter estimator) {
      return new Entry(description, factory, estimator);
    }

    Entry orSparse(SparseDistance distance) {
      List<DataType<?>> types = new ArrayList<>(description.types());
      types.add(DataType.SPARSE);
      return new Entry(
          new Description(
              description.name(),
              description.summary(),
              List.copyOf(types),
              description.parameters()),
          (type, given) ->
              type == DataType.SPARSE ? new SparseMetric(distance) : factory.apply(type, given),
          fitter);
    }
  }

  /** Estimates a part of a metric from data. */
  interface Fitter {
    boolean isFitted(MetricSpec spec);

    MetricSpec unfitted(MetricSpec spec);

    /** Returns what the metric promises, whatever the estimate. */
    Set<Fact> facts();

    /**
     * Returns {@code spec} with the estimate in place. For no objects, it returns a stand-in that
     * accepts the same objects.
     */
    <T> MetricSpec fit(MetricSpec spec, DataType<T> type, TrainingData<T> data);
  }

  private static final class CovarianceFitter implements Fitter {
    @Override
    public boolean isFitted(MetricSpec spec) {
      return !spec.is(COVARIANCE, FROM_DATA);
    }

    @Override
    public MetricSpec unfitted(MetricSpec spec) {
      return spec.with(COVARIANCE, FROM_DATA);
    }

    @Override
    public Set<Fact> facts() {
      return Metrics.mahalanobis(VectorType.DOUBLES, new double[][] {{1}}).facts();
    }

    @Override
    public <T> MetricSpec fit(MetricSpec spec, DataType<T> type, TrainingData<T> data) {
      return data.size() == 0
          ? MetricSpec.parse("euclidean")
          : spec.with(COVARIANCE, Covariance.toText(Covariance.of((VectorType<T>) type, data)));
    }
  }

  private static final class TermFitter implements Fitter {
    @Override
    public boolean isFitted(MetricSpec spec) {
      return spec.termWeights().isPresent();
    }

    @Override
    public MetricSpec unfitted(MetricSpec spec) {
      return spec.with(null);
    }

    @Override
    public Set<Fact> facts() {
      return new TfIdf(0, TermWeights.NONE).facts();
    }

    @Override
    @SuppressWarnings("unchecked") // The entry lists only text.
    public <T> MetricSpec fit(MetricSpec spec, DataType<T> type, TrainingData<T> data) {
      TfIdf unweighted = new TfIdf(spec.number("q"), TermWeights.NONE);
      return spec.with(unweighted.fittedTo((TrainingData<String>) data).weights());
    }
  }

  private Catalogue() {}

  static List<Description> descriptions() {
    return ENTRIES.stream().map(Entry::description).toList();
  }

  /** Returns the entry that {@code text} names, whatever parameters follow. */
  static Entry find(String text) {
    String name = text.split(":", 2)[0].strip();
    for (Entry entry : ENTRIES) {
      if (entry.description.name().equalsIgnoreCase(name)) {
        return entry;
      }
    }
    List<String> names = descriptions().stream().map(Description::name).toList();
    throw new IllegalArgumentException(
        "no metric is named '" + name + "'; " + Typos.advice(name, names));
  }

  private static Metric<String> jaccard(MetricSpec given) {
    if (given.number("q") == 0) {
      return Shingles.of(given.number("words"));
    } else if (given.number("words") != 1) {
      throw new IllegalArgumentException("jaccard takes q for runs of letters, or words, not both");
    }
    return Jaccard.ofGrams(given.number("q"));
  }

  private static SubstitutionMatrix costs(MetricSpec given) {
    if (!given.is(MATRIX.name(), MATRIX.defaultValue())) {
      throw new IllegalArgumentException(
          "the only matrix with a name is mpam; give any other separately, as the matrix setting");
    }
    return given.matrix().orElseGet(SubstitutionMatrix::mpam);
  }

  private static Metric<?> tversky(DataType<?> type, MetricSpec given) {
    Tversky weights = new Tversky(given.number("alpha"), given.number("beta"));
    if (type.base() != DataType.BITS) {
      return TokenTversky.ofText(weights, given.number("q"));
    } else if (given.number("q") != 0) {
      throw new IllegalArgumentException("tversky's q is for text, not for bits");
    }
    return new BitTversky(weights);
  }

  private static Metric<String> weightedEdit(MetricSpec given) {
    SubstitutionMatrix matrix = costs(given);
    double gap = given.is("gap", "max") ? WeightedEdit.usualGap(matrix) : given.number("gap");
    return new WeightedEdit(matrix, gap, given.is("insert", "gap") ? gap : given.number("insert"));
  }

  private static Metric<?> hamming(DataType<?> type, MetricSpec given) {
    if (type.base() != DataType.BITS) {
      return withCodes(new Hamming(), given);
    } else if (given.number(IUPAC.name()) != 0) {
      throw new IllegalArgumentException("iupac is for DNA and RNA, not for bits");
    }
    return BitMetric.HAMMING;
  }

  private static Metric<String> withCodes(Metric<String> plain, MetricSpec given) {
    double iupac = given.number(IUPAC.name());
    if (iupac != 0 && iupac != 1) {
      throw new IllegalArgumentException(given.name() + "'s iupac must be 0 or 1");
    }
    return iupac == 1 ? Metrics.iupac(plain) : plain;
  }

  private static Entry edits(String name, String summary, Supplier<Metric<String>> plain) {
    return text(name, summary, given -> withCodes(plain.get(), given), IUPAC);
  }

  private static Entry text(
      String name,
      String summary,
      Function<MetricSpec, Metric<String>> factory,
      Parameter... parameters) {
    return of(
        name, summary, List.of(DataType.TEXT), (_, given) -> factory.apply(given), parameters);
  }

  private static Entry vector(
      String name,
      String summary,
      BiFunction<VectorType<?>, MetricSpec, Metric<?>> factory,
      Parameter... parameters) {
    List<DataType<?>> types =
        List.of(
            VectorType.DOUBLES,
            VectorType.FLOATS,
            VectorType.UNSIGNED_BYTES,
            VectorType.SIGNED_BYTES);
    return of(
        name,
        summary,
        types,
        (type, given) -> factory.apply((VectorType<?>) type, given),
        parameters);
  }

  private static Entry of(
      String name,
      String summary,
      List<DataType<?>> types,
      BiFunction<DataType<?>, MetricSpec, Metric<?>> factory,
      Parameter... parameters) {
    return new Entry(new Description(name, summary, types, List.of(parameters)), factory, null);
  }
}
