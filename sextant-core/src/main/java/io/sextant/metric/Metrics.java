package io.sextant.metric;

import io.sextant.internal.metric.Catalogue;
import io.sextant.internal.metric.bits.BitMetric;
import io.sextant.internal.metric.series.Erp;
import io.sextant.internal.metric.sum.WeightedSum;
import io.sextant.internal.metric.text.Hamming;
import io.sextant.internal.metric.text.Levenshtein;
import io.sextant.internal.metric.text.Substitution;
import io.sextant.internal.metric.vector.Euclidean;
import io.sextant.internal.metric.vector.Manhattan;
import java.util.List;
import java.util.StringJoiner;

/**
 * The built-in metrics. Each gives the same doubles on every machine, and is safe on any thread.
 */
public final class Metrics {
  private Metrics() {}

  /**
   * A built-in metric's entry in the catalogue.
   *
   * @param name the name that {@link #named} takes
   * @param summary what it measures, in one line
   * @param types the kinds of object that it measures
   * @param parameters what can follow the name, as in {@code erp:gap=0.5}
   */
  public record Description(
      String name, String summary, List<DataType<?>> types, List<Parameter> parameters) {
    /** Returns the name with every parameter at its default, such as {@code erp:gap=0}. */
    public String usage() {
      StringJoiner usage = new StringJoiner(",", name + ":", "").setEmptyValue(name);
      parameters.forEach(parameter -> usage.add(parameter.name + "=" + parameter.defaultValue));
      return usage.toString();
    }
  }

  /** A setting of a built-in metric. */
  public record Parameter(String name, String defaultValue, String meaning) {}

  /** Returns the fewest insertions, deletions and substitutions of NFC code points. */
  public static Metric<String> levenshtein() {
    return new Levenshtein();
  }

  /** Returns the number of positions whose NFC code points differ, in texts of one length. */
  public static Metric<String> hamming() {
    return new Hamming();
  }

  /** Returns the number of bits that differ, in bit strings of one width. */
  public static Metric<Bits> bitHamming() {
    return BitMetric.HAMMING;
  }

  /**
   * Returns the Tanimoto distance between bit strings of one width: the number of bits that differ,
   * divided in double by the number set in either. Two strings with no bit set are at 0. It
   * {@linkplain Fact#HAS_SIMILARITY has a similarity}.
   */
  public static Metric<Bits> tanimoto() {
    return BitMetric.TANIMOTO;
  }

  /**
   * Returns the sum of the matrix's costs, position by position from the left, in texts of one
   * length. If the matrix is not a metric then neither is this, and an index measures every object.
   */
  public static Metric<String> substitution(SubstitutionMatrix matrix) {
    return new Substitution(matrix);
  }

  /** Returns the straight-line distance between vectors of doubles. */
  public static Metric<double[]> euclidean() {
    return euclidean(VectorType.DOUBLES);
  }

  /**
   * Returns the straight-line distance between vectors of one length, from 1 to 1,048,576, whose
   * numbers are at most 1e150 in size.
   *
   * <p>The squared difference at position {@code i} goes to partial sum {@code i % 8}, in double;
   * the result is the root of {@code ((s0 + s4) + (s2 + s6)) + ((s1 + s5) + (s3 + s7))}.
   */
  public static <T> Metric<T> euclidean(VectorType<T> type) {
    return new Euclidean<>(type);
  }

  /** Returns the sum of absolute differences between vectors of doubles. */
  public static Metric<double[]> manhattan() {
    return manhattan(VectorType.DOUBLES);
  }

  /**
   * Returns the sum of absolute differences, with the limits and the order of summing of {@link
   * #euclidean(VectorType)}.
   */
  public static <T> Metric<T> manhattan(VectorType<T> type) {
    return new Manhattan<>(type);
  }

  /** Returns {@link #erp(VectorType, double) ERP} between series of doubles, with a gap of 0. */
  public static Metric<double[]> erp() {
    return erp(VectorType.DOUBLES, 0);
  }

  /**
   * Returns the edit distance with real penalty (Chen and Ng, 2004) between series of any lengths,
   * whose numbers are at most 1e150 in size. It is the least cost of aligning them in order, where
   * pairing {@code x} with {@code y} costs {@code |x - y|} and skipping {@code x} costs {@code |x -
   * gap|}. Costs are summed from the start of the series, in double.
   */
  public static <T> Metric<T> erp(VectorType<T> type, double gap) {
    return new Erp<>(type, gap);
  }

  /**
   * Returns the sum, from the first part to the last, of each part's weight times its distance. It
   * obeys the triangle inequality, or is safe on many threads, if every part's metric does or is.
   * It takes whole numbers if the metrics and the weights all do. A search stops adding at its
   * limit, so put cheap parts first.
   *
   * {@snippet :
   * Metric<Image> metric =
   *     Metrics.sum(
   *         List.of(
   *             new Part<>(1.0 / 60, Image::texture, Metrics.euclidean()),
   *             new Part<>(1, Image::colour, Metrics.manhattan())));
   * }
   */
  public static <T> Metric<T> sum(List<Part<T, ?>> parts) {
    return new WeightedSum<>(parts);
  }

  /**
   * Returns the entries of a distance matrix, as they are. It promises no rule of a metric, so an
   * index measures every object, and no embedding of it is contractive.
   *
   * {@snippet :
   * Index<DistanceRow> index = Index.of(DistanceRow.ofMatrix(matrix), Metrics.precomputed());
   * index.nearest(DistanceRow.outside(distancesToEach), 5);
   * }
   */
  public static Metric<DistanceRow> precomputed() {
    return Metric.nonMetric(DistanceRow::distanceTo).declaring(Fact.THREAD_SAFE);
  }

  /** Lists the built-in metrics. */
  public static List<Description> catalogue() {
    return Catalogue.descriptions();
  }

  /**
   * Returns the catalogue's entry for the metric that {@code text} names, in any letter case.
   *
   * @throws IllegalArgumentException if there is no such metric
   */
  public static Description describe(String text) {
    return Catalogue.describe(text);
  }

  /**
   * Returns the metric that {@code text} names, in any letter case, for objects of {@code type}.
   * Parameters follow the name as in {@code erp:gap=0.5}, with commas between them.
   *
   * @throws IllegalArgumentException if there is no such metric, it does not measure that type, or
   *     a parameter is wrong
   */
  public static <T> Metric<T> named(String text, DataType<T> type) {
    return Catalogue.create(text, type, null);
  }

  /** As {@link #named(String, DataType)}, for a metric that takes a matrix in place of mPAM. */
  public static <T> Metric<T> named(String text, DataType<T> type, SubstitutionMatrix matrix) {
    return Catalogue.create(text, type, matrix);
  }
}
