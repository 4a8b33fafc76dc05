package io.sextant.metric;

import io.sextant.internal.kernel.text.EditRule;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.NegativeDistances;
import io.sextant.internal.metric.bits.BitMetric;
import io.sextant.internal.metric.bits.BitTversky;
import io.sextant.internal.metric.bits.Tversky;
import io.sextant.internal.metric.dna.IupacEdits;
import io.sextant.internal.metric.dna.IupacHamming;
import io.sextant.internal.metric.edit.EditDistance;
import io.sextant.internal.metric.edit.JaroWinkler;
import io.sextant.internal.metric.edit.NormalizedLevenshtein;
import io.sextant.internal.metric.infix.InfixDistance;
import io.sextant.internal.metric.matrix.Precomputed;
import io.sextant.internal.metric.scalar.Days;
import io.sextant.internal.metric.scalar.Exact;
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
import io.sextant.internal.metric.strand.BothStrands;
import io.sextant.internal.metric.sum.WeightedSum;
import io.sextant.internal.metric.tree.TreeEdit;
import io.sextant.internal.metric.vector.Correlation;
import io.sextant.internal.metric.vector.Covariance;
import io.sextant.internal.metric.vector.Direction;
import io.sextant.internal.metric.vector.EarthMover;
import io.sextant.internal.metric.vector.Haversine;
import io.sextant.internal.metric.vector.InnerProduct;
import io.sextant.internal.metric.vector.JensenShannon;
import io.sextant.internal.metric.vector.Mahalanobis;
import io.sextant.internal.metric.vector.Minkowski;
import io.sextant.internal.metric.vector.VectorMetric;
import java.util.Collection;
import java.util.List;
import java.util.Set;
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
    return new EditDistance(EditRule.LEVENSHTEIN);
  }

  /**
   * Returns the fewest insertions, deletions, substitutions and swaps of neighbouring NFC code
   * points. Swapped letters may be edited again, which makes this a metric: {@code ca} is 2 from
   * {@code abc}.
   */
  public static Metric<String> damerau() {
    return new EditDistance(EditRule.DAMERAU);
  }

  /**
   * Returns the optimal string alignment distance: as {@link #damerau}, but nothing is edited
   * twice, so {@code ca} is 3 from {@code abc}. It breaks the triangle inequality.
   */
  public static Metric<String> osa() {
    return new EditDistance(EditRule.OSA);
  }

  /**
   * Returns the fewest insertions and deletions of NFC code points: the sum of the lengths, less
   * twice the longest common subsequence.
   */
  public static Metric<String> indel() {
    return new EditDistance(EditRule.INDEL);
  }

  /**
   * Returns {@link #levenshtein} over the longer length, rounded once, and 0 between empty texts.
   * It has a similarity, and breaks the triangle inequality.
   */
  public static Metric<String> normalizedLevenshtein() {
    return new NormalizedLevenshtein();
  }

  /**
   * Returns the fewest edits, as {@link #levenshtein} counts them, from the query to any run of the
   * object: {@code tent} is 1 from {@code sextant}. It is neither symmetric nor a metric.
   */
  public static Metric<String> infixLevenshtein() {
    return new InfixDistance(false, false);
  }

  /** As {@link #infixLevenshtein}, to any prefix of the object. */
  public static Metric<String> prefixLevenshtein() {
    return new InfixDistance(true, false);
  }

  /**
   * Returns {@code metric} on DNA or RNA, where two IUPAC codes match if they share a base. Case is
   * ignored, U is T, and a gap ({@code -} or {@code .}) matches only a gap. It refuses any other
   * letter, and breaks the triangle inequality.
   *
   * @throws IllegalArgumentException unless the metric is {@link #hamming} or counts edits at unit
   *     cost
   */
  public static Metric<String> iupac(Metric<String> metric) {
    return switch (metric) {
      case EditDistance edits -> new IupacEdits(edits.rule(), false);
      case NormalizedLevenshtein _ -> new IupacEdits(EditRule.LEVENSHTEIN, true);
      case InfixDistance part -> new InfixDistance(part.fromStart(), true);
      case Hamming _ -> new IupacHamming();
      case IupacEdits _, IupacHamming _ -> metric;
      default ->
          throw new IllegalArgumentException(
              "ambiguity codes can match under hamming and the unit-cost edit distances, not under "
                  + Identity.of(metric));
    };
  }

  /**
   * Returns the lesser of {@code metric}'s distances from a query of DNA or RNA and from its
   * reverse complement. It refuses any letter that is no IUPAC code or gap. An index keeps the
   * metric's filters, but for pivots, and is saved under {@code metric} itself: a builder of either
   * opens it.
   *
   * @throws IllegalArgumentException unless the metric is a built-in one on sequences
   */
  public static Metric<String> bothStrands(Metric<String> metric) {
    return BothStrands.of(metric);
  }

  /**
   * Returns 1 minus the Jaro-Winkler similarity of NFC code points, with a bonus for up to 4
   * leading letters above a similarity of 0.7. The result is the exact fraction, rounded once, for
   * texts of up to 60,000 letters. It breaks the triangle inequality.
   */
  public static Metric<String> jaroWinkler() {
    return new JaroWinkler();
  }

  /**
   * Returns {@link #weightedEdit(SubstitutionMatrix, double, double) weighted edit distance} in
   * which a gap costs as much as the costliest substitution: 7 under mPAM.
   */
  public static Metric<String> weightedEdit(SubstitutionMatrix matrix) {
    double gap = WeightedEdit.usualGap(matrix);
    return weightedEdit(matrix, gap, gap);
  }

  /**
   * Returns the least cost of aligning a query with a text, summed from the left in double. Paired
   * letters cost what the matrix says. It is a metric if the matrix is one and both gaps cost the
   * same.
   *
   * @param delete the cost of a letter that only the query has
   * @param insert the cost of a letter that only the text has
   * @throws IllegalArgumentException unless both costs are from 1e-150 to 1e150
   */
  public static Metric<String> weightedEdit(
      SubstitutionMatrix matrix, double delete, double insert) {
    return new WeightedEdit(matrix, delete, insert);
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
   * Returns {@link #jaccardOfSets Jaccard distance} between the sets of words of two NFC texts. A
   * word is a run of characters between white space.
   */
  public static Metric<String> jaccard() {
    return Jaccard.ofWords();
  }

  /**
   * Returns {@link #jaccardOfSets Jaccard distance} between the sets of q-grams of two NFC texts:
   * the runs of {@code q} code points, from 1 to 64, once {@code q - 1} of U+0000 pad either end.
   */
  public static Metric<String> jaccard(int q) {
    return Jaccard.ofGrams(q);
  }

  /**
   * Returns {@link #jaccardOfSets Jaccard distance} between the shingles of two NFC texts: their
   * runs of so many {@code words}, from 1 to 64. A text with fewer words is one shingle.
   */
  public static Metric<String> jaccardOfShingles(int words) {
    return Shingles.of(words);
  }

  /**
   * Returns 1 minus the cosine of two sparse vectors, from 0 to 2. A vector of zeros is at 1 from
   * every vector, itself included. It {@linkplain Fact#HAS_SIMILARITY has a similarity}. Under each
   * sparse metric, any other vector's length must be from 1e-70 to 1e70.
   */
  public static Metric<SparseVector> sparseCosine() {
    return new SparseMetric(SparseDistance.COSINE);
  }

  /** Returns the straight-line distance between sparse vectors. */
  public static Metric<SparseVector> sparseEuclidean() {
    return new SparseMetric(SparseDistance.EUCLIDEAN);
  }

  /** As {@link #innerProduct(VectorType)}, for sparse vectors. */
  public static Metric<SparseVector> sparseInnerProduct() {
    return new SparseMetric(SparseDistance.INNER_PRODUCT);
  }

  /** Returns {@link #tfidf(int, Collection) TF-IDF} on runs of three code points. */
  public static Metric<String> tfidf(Collection<String> texts) {
    return tfidf(3, texts);
  }

  /**
   * Returns 1 minus the cosine of two NFC texts' TF-IDF vectors. The terms are the runs of {@code
   * q} code points, from 1 to 64, once a blank is added at either end; or words, if {@code q} is 0.
   * A text with no such term is one term itself. A term weighs its count times {@code ln((1 + n) /
   * (1 + df)) + 1}, where {@code df} of the {@code n} given {@code texts} that are not empty have
   * it. It {@linkplain Fact#HAS_SIMILARITY has a similarity}.
   *
   * <p>An index keeps its weights until it is compacted, which fits them to the texts that it then
   * holds. A saved one opens with its own weights, whatever {@code texts} its metric is given.
   */
  public static Metric<String> tfidf(int q, Collection<String> texts) {
    return new TfIdf(q, TermWeights.NONE).fittedTo(TrainingData.of(texts));
  }

  /**
   * Returns the number of tokens in just one set, divided in double by the number in either. Two
   * empty sets are at 0. Tokens are compared by {@code equals}, and must not change. It {@linkplain
   * Fact#HAS_SIMILARITY has a similarity}.
   */
  public static <E> Metric<Set<E>> jaccardOfSets() {
    return Jaccard.ofSets();
  }

  /**
   * Returns 1 minus Tversky's index: {@code d / (d + shared)}, where {@code d} is {@code alpha}
   * times the tokens that only the query has, plus {@code beta} times those that only the match
   * has. Weights of 0.5 give Dice's coefficient; 1 and 0 give the share of the query that a match
   * contains. It {@linkplain Fact#HAS_SIMILARITY has a similarity}, is no metric, and is symmetric
   * only if the weights are equal.
   *
   * <p>Sets that share nothing are at 1, unless both are empty. Weights are from 0 to 1,000, and
   * not both 0. If they have at most six decimals, the fraction is exact and rounded once.
   */
  public static <E> Metric<Set<E>> tverskyOfSets(double alpha, double beta) {
    return TokenTversky.ofSets(new Tversky(alpha, beta));
  }

  /**
   * Returns {@link #tverskyOfSets Tversky's distance} between the {@linkplain #jaccard(int)
   * q-grams} of two texts, or between their {@linkplain #jaccard() words} if {@code q} is 0.
   */
  public static Metric<String> tversky(double alpha, double beta, int q) {
    return TokenTversky.ofText(new Tversky(alpha, beta), q);
  }

  /** Returns {@link #tverskyOfSets Tversky's distance} between the set bits of one width. */
  public static Metric<Bits> bitTversky(double alpha, double beta) {
    return new BitTversky(new Tversky(alpha, beta));
  }

  /**
   * Returns the sum of the matrix's costs, position by position from the left, in texts of one
   * length. If the matrix is not a metric then neither is this, and an index stays exact without
   * pivots.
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
    return minkowski(type, 2);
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
    return minkowski(type, 1);
  }

  /** Returns the greatest absolute difference, within the limits of {@link #euclidean}. */
  public static <T> Metric<T> chebyshev(VectorType<T> type) {
    return minkowski(type, Double.POSITIVE_INFINITY);
  }

  /**
   * Returns the p-th root of the sum of the absolute differences to the power {@code p}, which is
   * from 0.05 to 1e6, or infinite. Below 1 it is not a metric.
   *
   * <p>A whole power up to 64 is made by squaring and multiplying, from the highest bit of {@code
   * p} down, and summed as in {@link #euclidean(VectorType)}. For any other, and where a sum of
   * cubes or above is infinite or below 2^-900, the differences are divided by the greatest and
   * their {@link StrictMath#pow powers} are summed from the first on.
   */
  public static <T> Metric<T> minkowski(VectorType<T> type, double p) {
    return new VectorMetric<>(type, new Minkowski(p));
  }

  /**
   * Returns 1 minus the cosine of the angle between vectors, none of which may be all zeros. It is
   * not a metric, and it {@linkplain Fact#HAS_SIMILARITY has a similarity}: the cosine.
   *
   * <p>With dot products summed as in {@link #euclidean(VectorType)} and {@code n = sqrt(a·a *
   * b·b)}, it is {@code (n - a·b) / n}, kept from 0 to 2. If {@code a·a} or {@code b·b} lies
   * outside 2^±500, it is half the squared distance of the unit vectors. Those are made by dividing
   * by the greatest absolute number, and then by the length.
   */
  public static <T> Metric<T> cosine(VectorType<T> type) {
    return new VectorMetric<>(type, Direction.COSINE);
  }

  /**
   * Returns 1 minus Pearson's r, from 0 to 2. No vector may be constant. It is not a metric, and
   * its {@linkplain Fact#HAS_SIMILARITY similarity} is r.
   *
   * <p>It is the {@link #cosine} distance of centred vectors. To centre one, its first number is
   * subtracted from each, and then the mean of those differences, summed from the first on.
   */
  public static <T> Metric<T> correlation(VectorType<T> type) {
    return new VectorMetric<>(type, Correlation.INSTANCE);
  }

  /**
   * Returns the negative of the dot product, summed as in {@link #euclidean(VectorType)}, so that
   * the largest product comes first. Its {@linkplain Fact#NEGATED_SIMILARITY similarity} is the
   * product, and a radius or a least similarity may be any number.
   *
   * <p>It serves searches and joins. Clusters, profiles, embeddings and weighted sums refuse it,
   * since a vector need not be nearest to itself.
   */
  public static <T> Metric<T> innerProduct(VectorType<T> type) {
    return new VectorMetric<>(type, InnerProduct.INSTANCE);
  }

  /**
   * Returns the angle between vectors, in radians. None may be all zeros, and parallel ones are at
   * exactly 0.
   *
   * <p>In the terms of {@link #cosine}, it is {@code StrictMath.acos(a·b / n)}. If that cosine is
   * beyond ±0.99999 or the lengths are extreme, it is {@code 2 asin(|u - v| / 2)} of the unit
   * vectors, or past a right angle π minus the same of {@code u} and {@code -v}. Below a chord of
   * 1/32, four terms of its series stand for the arc sine.
   */
  public static <T> Metric<T> angular(VectorType<T> type) {
    return new VectorMetric<>(type, Direction.ANGULAR);
  }

  /** Returns {@link #haversine(VectorType) the great-circle distance} between pairs of doubles. */
  public static Metric<double[]> haversine() {
    return haversine(VectorType.DOUBLES);
  }

  /**
   * Returns the kilometres between places on a sphere of radius 6371.0088. A place is a latitude
   * from -90 to 90 and then a longitude from -360 to 360, in degrees.
   *
   * <p>It is the radius times the angle of the places' unit vectors, found as in {@link #angular}.
   * For those, the nearest quarter turn is taken off each coordinate; the rest has its sine from
   * {@link StrictMath} and its cosine from that sine.
   */
  public static <T> Metric<T> haversine(VectorType<T> type) {
    return new VectorMetric<>(type, new Haversine());
  }

  /**
   * Returns the Mahalanobis distance for a covariance matrix (not its inverse) of up to 4,096 rows.
   * It is the Euclidean distance between vectors that are each solved by the Cholesky factor.
   *
   * <p>The matrix may be singular. An axis is ignored if earlier ones leave at most 1e-10 of its
   * variance, as with a constant or a total. Between vectors that obey those dependences, this is
   * the distance under the pseudo-inverse.
   *
   * @throws IllegalArgumentException unless the matrix is symmetric and positive semi-definite
   */
  public static <T> Metric<T> mahalanobis(VectorType<T> type, double[][] covariance) {
    return new VectorMetric<>(type, new Mahalanobis(covariance));
  }

  /**
   * Returns {@link #mahalanobis the Mahalanobis distance} for the covariance of {@code items}, with
   * n − 1 as the divisor.
   *
   * @throws IllegalArgumentException unless there are more items than each has numbers
   */
  public static <T> Metric<T> mahalanobisOf(VectorType<T> type, Collection<? extends T> items) {
    return mahalanobis(type, Covariance.of(type, TrainingData.of(items)));
  }

  /**
   * Returns the root of the Jensen-Shannon divergence in bits, from 0 to 1, between histograms that
   * are each scaled to a sum of 1. No number may be negative, and not all may be 0.
   *
   * <p>Sums run from the first bin on, and logarithms are {@link StrictMath}'s. Where two shares
   * differ by less than an eighth of their sum, eight terms of a series take the logarithms' place.
   */
  public static <T> Metric<T> jensenShannon(VectorType<T> type) {
    return new VectorMetric<>(type, new JensenShannon());
  }

  /**
   * Returns the earth mover's distance between histograms whose bins lie 1 apart on a line. No
   * number may be negative, and not all may be 0. It is the {@linkplain #manhattan(VectorType)
   * Manhattan distance} between the running sums, each divided by its last.
   */
  public static <T> Metric<T> emd(VectorType<T> type) {
    return new VectorMetric<>(type, new EarthMover());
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
    return SeriesMetric.erp(type, gap);
  }

  /** Returns {@link #msm(VectorType, double) MSM} between series of doubles, with a cost of 1. */
  public static Metric<double[]> msm() {
    return msm(VectorType.DOUBLES, 1);
  }

  /**
   * Returns the move-split-merge distance (Stefan, Athitsos and Das, 2013) between series of any
   * lengths from 1. It aligns and sums as {@link #erp(VectorType, double) ERP} does, but pairs the
   * first numbers. Skipping {@code x} costs {@code cost}, plus how far {@code x} lies outside the
   * number before it and the other series' current number.
   */
  public static <T> Metric<T> msm(VectorType<T> type, double cost) {
    return SeriesMetric.msm(type, cost);
  }

  /**
   * Returns {@link #twed(VectorType, double, double) TWED} with a nu of 0.001 and a lambda of 1.
   */
  public static Metric<double[]> twed() {
    return twed(VectorType.DOUBLES, 0.001, 1);
  }

  /**
   * Returns the time warp edit distance (Marteau, 2009) between evenly sampled series of any
   * lengths from 1, each taken to follow a 0. It aligns and sums as {@link #erp(VectorType, double)
   * ERP} does, but pairs the first numbers. Pairing {@code a[i]} with {@code b[j]} costs {@code
   * |a[i] - b[j]| + |a[i-1] - b[j-1]| + 2 * nu * |i - j|}, and skipping {@code a[i]} costs {@code
   * |a[i] - a[i-1]| + (nu + lambda)}.
   */
  public static <T> Metric<T> twed(VectorType<T> type, double nu, double lambda) {
    return SeriesMetric.twed(type, nu, lambda);
  }

  /**
   * Returns {@link #dtw(VectorType, double) DTW} between series of doubles, with a window of 0.1.
   */
  public static Metric<double[]> dtw() {
    return dtw(VectorType.DOUBLES, 0.1);
  }

  /**
   * Returns the dynamic time warping distance between series of any lengths from 1: the root of the
   * least sum of squared differences, added from the start in double, over the ways to walk both in
   * order. It is not a metric, so an index filters by a lower bound of its own.
   *
   * @param window how many places a series may be ahead of the other, as a share of the longer
   *     length, rounded down. The longer series may be further ahead by the difference in length. 0
   *     gives the Euclidean distance at equal lengths, and 1 sets no bound
   */
  public static <T> Metric<T> dtw(VectorType<T> type, double window) {
    return SeriesMetric.dtw(type, window);
  }

  /** Returns the {@link #hausdorff(VectorType, int) Hausdorff distance} for points in the plane. */
  public static Metric<double[]> hausdorff() {
    return hausdorff(VectorType.DOUBLES, 2);
  }

  /**
   * Returns the farthest that a point of either set lies from its nearest in the other. A set is a
   * row such as {@code x1, y1, x2, y2} of at least one point, with numbers at most 1e150 in size.
   * Points are apart by the root of their squared differences, added axis by axis in double.
   */
  public static <T> Metric<T> hausdorff(VectorType<T> type, int dimensions) {
    return SeriesMetric.hausdorff(type, dimensions);
  }

  /** Returns the {@link #frechet(VectorType, int) Fréchet distance} for curves in the plane. */
  public static Metric<double[]> frechet() {
    return frechet(VectorType.DOUBLES, 2);
  }

  /**
   * Returns the discrete Fréchet distance (Eiter and Mannila, 1994): the least, over the ways to
   * walk both curves in order, of the farthest that the two current points lie apart. Points are
   * given and measured as for {@link #hausdorff(VectorType, int)}.
   */
  public static <T> Metric<T> frechet(VectorType<T> type, int dimensions) {
    return SeriesMetric.frechet(type, dimensions);
  }

  /**
   * Returns the fewest nodes to insert, delete and rename that turn one ordered tree into another.
   * A tree is written as its label and then its children, in braces: <code>{a{b}{c}}</code>. A
   * backslash makes a following brace or backslash part of the label. Labels are compared in NFC,
   * without their outer blanks. A tree has at most 10,000 nodes and 1,000 levels.
   */
  public static Metric<String> treeEdit() {
    return new TreeEdit();
  }

  /** Returns 0 for texts that are equal in NFC, and otherwise 1. */
  public static Metric<String> exact() {
    return new Exact();
  }

  /**
   * Returns the days, with their fraction, between dates or timestamps of ISO 8601, such as {@code
   * 2024-03-31} and {@code 2024-03-31T14:30:00+02:00}, to the microsecond. A date is its midnight,
   * and a time with no offset is in UTC. Any other text is refused.
   */
  public static Metric<String> days() {
    return new Days();
  }

  /**
   * Returns the sum, from the first part to the last, of each part's weight times its distance. It
   * obeys the triangle inequality, or is safe on many threads, if every part's metric does or is.
   * It takes whole numbers if the metrics and the weights all do. A search stops adding at its
   * limit, so put cheap parts first. With a part that may be {@linkplain Part#ifMissing missing},
   * it is no metric.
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
    parts.forEach(part -> NegativeDistances.refuse(part.metric(), "a weighted sum"));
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
    return new Precomputed();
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
    return Catalogue.find(text).description();
  }

  /**
   * Returns the metric that {@code text} names, in any letter case, for objects of {@code type}.
   * Parameters follow the name as in {@code erp:gap=0.5}, with commas between them.
   *
   * @throws IllegalArgumentException if there is no such metric, it does not measure that type, or
   *     a parameter is wrong
   */
  public static <T> Metric<T> named(String text, DataType<T> type) {
    return ready(MetricSpec.read(text, null), type);
  }

  /** As {@link #named(String, DataType)}, for a metric that takes a matrix in place of mPAM. */
  public static <T> Metric<T> named(String text, DataType<T> type, SubstitutionMatrix matrix) {
    return ready(MetricSpec.read(text, matrix), type);
  }

  private static <T> Metric<T> ready(MetricSpec spec, DataType<T> type) {
    Metric<T> metric = spec.metricFor(type);
    if (spec.needsFit()) {
      throw new IllegalArgumentException(
          spec.name()
              + " must first be fitted to data, with Metrics.fitted or MetricSpec.fittedTo");
    }
    return metric;
  }

  /** Returns the text of the {@linkplain MetricSpec#fittedTo(DataType, List) fitted} metric. */
  public static <T> String fitted(String text, VectorType<T> type, Collection<? extends T> items) {
    MetricSpec spec = MetricSpec.read(text, null);
    return spec.needsFit() ? spec.fittedTo(type, TrainingData.<T>of(items)).toString() : text;
  }
}
