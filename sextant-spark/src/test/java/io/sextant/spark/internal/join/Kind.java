package io.sextant.spark.internal.join;

import static io.sextant.spark.Strategy.KEYS;
import static io.sextant.spark.Strategy.PIVOTS;

import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import io.sextant.spark.Measures;
import io.sextant.spark.Strategy;
import io.sextant.spark.internal.measure.Packing;
import io.sextant.spark.internal.measure.PortableMetric;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;

/**
 * A measure, with awkward objects that are often near each other or equal.
 *
 * @param layouts the strategies that it has beside the grid, at small radii
 */
@SuppressWarnings("serial") // Its lambdas go nowhere but to the tests.
record Kind<T>(
    String name, PortableMetric<T> measure, Function<Random, T> objects, Set<Strategy> layouts) {
  private static final Packing<double[]> NUMBERS = Packing.of(VectorType.DOUBLES);
  private static final VectorType<double[]> DOUBLES = VectorType.DOUBLES;

  static final Kind<String> LEVENSHTEIN =
      of("levenshtein", Metrics.levenshtein(), Kind::word, PIVOTS, KEYS);
  static final Kind<double[]> EUCLIDEAN =
      of("euclidean", Metrics.euclidean(), random -> point(random, 3), PIVOTS);
  static final Kind<double[]> UPHILL =
      own(
          "an asymmetric measure",
          Metric.nonMetric(sendable((a, b) -> Math.abs(a[0] - b[0]) * (a[0] < b[0] ? 1 : 3))));

  static List<Kind<?>> all() {
    return List.of(
        LEVENSHTEIN,
        of("damerau", Metrics.damerau(), Kind::word, PIVOTS, KEYS),
        of(
            "levenshtein with a bound",
            Metrics.levenshtein()
                .withLowerBound((ToDoubleBiFunction<String, String> & Serializable) (_, _) -> 0),
            Kind::word,
            PIVOTS,
            KEYS),
        of("levenshtein as no metric", Metric.nonMetric(Metrics.levenshtein()), Kind::word, KEYS),
        of("osa", Metrics.osa(), Kind::word, KEYS),
        of("indel", Metrics.indel(), Kind::word, PIVOTS, KEYS),
        of("normalized-levenshtein", Metrics.normalizedLevenshtein(), Kind::word, KEYS),
        of("jaro-winkler", Metrics.jaroWinkler(), Kind::word),
        of(
            "hamming",
            Metrics.hamming(),
            random -> (word(random) + "a".repeat(9)).substring(0, 9),
            PIVOTS,
            KEYS),
        of("jaccard of grams", Metrics.jaccard(2), Kind::word, PIVOTS, KEYS),
        of("jaccard of sets", Metrics.<String>jaccardOfSets(), Kind::tokens, PIVOTS, KEYS),
        of("hamming of bits", Metrics.bitHamming(), Kind::bits, PIVOTS, KEYS),
        of("tanimoto", Metrics.tanimoto(), Kind::bits, PIVOTS, KEYS),
        of("dice of bits", Metrics.bitTversky(0.5, 0.5), Kind::bits, KEYS),
        of("tversky of sets", Metrics.<String>tverskyOfSets(0.9, 0.1), Kind::tokens, KEYS),
        of("inner-product", Metrics.innerProduct(DOUBLES), random -> point(random, 3)),
        EUCLIDEAN,
        of(
            "euclidean, far from 0",
            Metrics.euclidean(),
            random -> scaled(point(random, 2), 0.1, 1e12),
            PIVOTS),
        of(
            "euclidean, tiny",
            Metrics.euclidean(),
            random -> scaled(point(random, 2), 1e-163, 0),
            PIVOTS),
        of("euclidean, wide", Metrics.euclidean(), random -> point(random, 40), PIVOTS),
        of("manhattan", Metrics.manhattan(), random -> point(random, 20), PIVOTS),
        of("chebyshev", Metrics.chebyshev(DOUBLES), random -> point(random, 3), PIVOTS),
        of("cosine", Metrics.cosine(DOUBLES), random -> point(random, 3), PIVOTS),
        of("jensen-shannon", Metrics.jensenShannon(DOUBLES), random -> point(random, 4), PIVOTS),
        of(
            "haversine",
            Metrics.haversine(),
            random -> new double[] {15 * random.nextInt(-6, 7), 30 * random.nextInt(-6, 7)},
            PIVOTS),
        of("erp", Metrics.erp(), random -> point(random, random.nextInt(1, 5)), PIVOTS),
        of("dtw", Metrics.dtw(), random -> point(random, 4)),
        own(
            "a metric in float",
            sendable((a, b) -> (float) Math.hypot(a[0] - b[0], (a[1] - b[1]) / 3)),
            PIVOTS),
        own(
            "a metric of whole numbers",
            sendable((a, b) -> Math.abs(a[0] - b[0])).declaring(Fact.WHOLE_NUMBERS),
            PIVOTS),
        own(
            "a metric with unreachable objects",
            sendable((a, b) ->
                (a[1] < 5) == (b[1] < 5) ? Math.abs(a[0] - b[0]) : Double.POSITIVE_INFINITY),
            PIVOTS),
        own(
            "a measure that parts an object from itself",
            Metric.nonMetric(sendable((a, b) -> a[0] + b[1]))),
        UPHILL,
        new Kind<>(
            "a metric that equals is too coarse for",
            PortableMetric.of(
                Kind.<Loose>sendableOf(
                    (a, b) -> LEVENSHTEIN.measure.metric().distance(a.text, b.text)),
                Loose.PACKING),
            random -> new Loose(word(random)),
            Set.of(PIVOTS)));
  }

  /** Objects of one length are equal, whatever their distance. */
  private record Loose(String text) {
    static final Packing<Loose> PACKING =
        new Packing<>(
            loose -> Packing.of(DataType.TEXT).encoder().apply(loose.text),
            bytes -> new Loose(Packing.of(DataType.TEXT).decoder().apply(bytes)));

    @Override
    public boolean equals(Object other) {
      return other instanceof Loose that && text.length() == that.text.length();
    }

    @Override
    public int hashCode() {
      return text.length();
    }
  }

  private interface Sendable<T> extends Metric<T>, Serializable {}

  private static Metric<double[]> sendable(Sendable<double[]> metric) {
    return metric;
  }

  private static <T> Metric<T> sendableOf(Sendable<T> metric) {
    return metric;
  }

  private static <T> Kind<T> of(
      String name, Metric<T> metric, Function<Random, T> objects, Strategy... layouts) {
    return new Kind<>(name, Measures.of(metric), objects, Set.of(layouts));
  }

  private static Kind<double[]> own(String name, Metric<double[]> metric, Strategy... layouts) {
    return new Kind<>(
        name, PortableMetric.of(metric, NUMBERS), random -> point(random, 2), Set.of(layouts));
  }

  /** Edits one of a few stems, from the empty one up, now and then with a rare letter. */
  private static String word(Random random) {
    int stem = random.nextInt(8);
    StringBuilder word = new StringBuilder();
    new Random(stem).ints((long) stem * stem / 3, 'a', 'f').forEach(word::appendCodePoint);
    for (int edits = random.nextInt(4); edits > 0; edits--) {
      int at = random.nextInt(word.length() + 1);
      char letter =
          (char) (random.nextInt(12) == 0 ? 'α' + random.nextInt(20) : 'a' + random.nextInt(5));
      switch (at + 1 >= word.length() ? 0 : random.nextInt(4)) {
        case 0 -> word.insert(at, letter);
        case 1 -> word.deleteCharAt(at);
        case 2 -> word.setCharAt(at, letter);
        default -> word.insert(at + 2, word.charAt(at)).deleteCharAt(at);
      }
    }
    return word.toString();
  }

  /** Two of the tokens have one hash. */
  private static Set<String> tokens(Random random) {
    Set<String> tokens = new HashSet<>();
    word(random)
        .chars()
        .forEach(letter ->
            tokens.add(
                letter == 'a' ? "Aa" : letter == 'b' ? "BB" : letter + "/" + tokens.size() / 3));
    return tokens;
  }

  private static Bits bits(Random random) {
    int stem = random.nextInt(5);
    long[] words =
        new Random(stem).longs(2).map(word -> word & ((1L << (12 * stem)) - 1)).toArray();
    for (int flips = random.nextInt(4); flips > 0; flips--) {
      words[random.nextInt(2)] ^= 1L << (5 * random.nextInt(13));
    }
    return Bits.of(words);
  }

  /** Lies on a lattice, so that distances tie, and now and then far out. */
  private static double[] point(Random random, int dimensions) {
    double[] point = new double[dimensions];
    Arrays.setAll(point, i -> 1 + random.nextInt(i < 2 ? 10 : 2));
    point[0] += random.nextInt(40) == 0 ? 100_000 : 0;
    return point;
  }

  private static double[] scaled(double[] point, double factor, double shift) {
    return Arrays.stream(point).map(number -> number * factor + shift).toArray();
  }

  @Override
  public String toString() {
    return name;
  }
}
