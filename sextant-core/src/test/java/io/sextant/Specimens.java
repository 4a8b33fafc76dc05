package io.sextant;

import static io.sextant.Plan.AUTO;
import static io.sextant.Plan.KEYS;
import static io.sextant.Plan.MVP;
import static io.sextant.Plan.OVERLAP;
import static io.sextant.Plan.PIVOTS;
import static io.sextant.Plan.POSTINGS;
import static io.sextant.Plan.PROJECTION;
import static io.sextant.Plan.SCAN;
import static io.sextant.Plan.SEEDS;
import static io.sextant.Plan.TRIE;
import static io.sextant.metric.VectorType.DOUBLES;
import static io.sextant.metric.VectorType.FLOATS;
import static io.sextant.metric.VectorType.SIGNED_BYTES;
import static io.sextant.metric.VectorType.UNSIGNED_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.embed.Lipschitz;
import io.sextant.metric.Bits;
import io.sextant.metric.Codec;
import io.sextant.metric.DistanceRow;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.metric.SparseVector;
import io.sextant.metric.SubstitutionMatrix;
import io.sextant.metric.VectorType;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A specimen of each kind of store and filter. Those that have a fixture must never change. */
final class Specimens {
  private static final int SIZE = 24;
  private static final int LIVED_SIZE = 48;
  private static final String ACIDS = "ACDEFGHIKLMNPQRSTVWY";

  static final Specimen<String> WORDS =
      of("levenshtein-overlap", Metrics.levenshtein(), OVERLAP, Specimens::word).lived(80);
  static final Specimen<String> KEYED_WORDS =
      of("levenshtein-keys", Metrics.levenshtein(), KEYS, Specimens::word).lived(LIVED_SIZE);
  static final Specimen<float[]> VECTORS =
      of("euclidean-cascade", Metrics.euclidean(FLOATS), PROJECTION, vectors(FLOATS, 40));
  static final Specimen<Bits> FINGERPRINTS =
      of("tanimoto-overlap", Metrics.tanimoto(), OVERLAP, random -> bits(random, 2)).sized(1100);
  static final Specimen<double[]> OWN =
      own("own-pivots", Metric.of(Specimens::manhattan), PIVOTS).lived(LIVED_SIZE);
  static final Specimen<double[]> EMBEDDED =
      of("manhattan-embedding", Metrics.manhattan(), AUTO, vectors(DOUBLES, 3))
          .builtBy((_, items) -> Index.builder(Lipschitz.fitPivots(items, Metrics.manhattan(), 3)))
          .lived(LIVED_SIZE);

  private Specimens() {}

  static List<Specimen<?>> all() {
    return Stream.of(texts(), bitsAndSets(), sparse(), vectors(), others())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Specimen<?>> texts() {
    SubstitutionMatrix mpam = SubstitutionMatrix.mpam();
    Function<Random, String> fragment = random -> text(random, ACIDS, 6);
    return List.of(
        WORDS,
        KEYED_WORDS,
        of("levenshtein-long-keys", Metrics.levenshtein(), KEYS, r -> text(r, "ACGT", 70)),
        of("levenshtein-pair-keys", Metrics.levenshtein(), KEYS, r -> text(r, "ACGT", 20)),
        of("damerau-mvp", Metrics.damerau(), MVP, Specimens::word)
            .builtBy((builder, _) -> builder.plan(MVP).leafSize(4))
            .lived(LIVED_SIZE),
        of("osa-keys", Metrics.osa(), KEYS, Specimens::word),
        of("infix-overlap", Metrics.infixLevenshtein(), OVERLAP, r -> text(r, "ACGT", 30)),
        of("infix-seeds", Metrics.infixLevenshtein(), SEEDS, r -> text(r, "ACGT", 30)),
        of("prefix-trie", Metrics.prefixLevenshtein(), TRIE, Specimens::word),
        of("iupac-overlap", Metrics.iupac(Metrics.osa()), OVERLAP, r -> text(r, "ACGTACGTRN", 9)),
        of(
            "iupac-hamming-overlap",
            Metrics.iupac(Metrics.hamming()),
            OVERLAP,
            r -> text(r, "ACGTN", 8)),
        of("jaro-winkler-overlap", Metrics.jaroWinkler(), OVERLAP, Specimens::word),
        of("weighted-edit-pivots", Metrics.weightedEdit(mpam), PIVOTS, fragment),
        of("substitution-scan", Metrics.substitution(mpam), SCAN, fragment),
        of("hamming-keys", Metrics.hamming(), KEYS, random -> text(random, "AC", 8)),
        of("hamming-overlap", Metrics.hamming(), OVERLAP, random -> text(random, "AC", 8)),
        of("tree-edit-pivots", Metrics.treeEdit(), PIVOTS, random -> tree(random, 2)));
  }

  private static List<Specimen<?>> bitsAndSets() {
    Codec<Set<String>> tokens =
        new Codec<>(
            "tokens",
            set -> String.join(" ", new TreeSet<>(set)).getBytes(UTF_8),
            bytes -> Set.of(new String(bytes, UTF_8).split(" ", -1)));
    return List.of(
        FINGERPRINTS,
        of("bit-hamming-keys", Metrics.bitHamming(), KEYS, random -> bits(random, 1)),
        of("jaccard-words-overlap", Metrics.jaccard(), OVERLAP, r -> text(r, "abcdefghij  ", 10))
            .sized(600),
        of("jaccard-grams-overlap", Metrics.jaccard(2), OVERLAP, Specimens::word),
        of("jaccard-sets-overlap", Metrics.<String>jaccardOfSets(), OVERLAP, Specimens::words)
            .openedBy(metric -> Index.builder(metric).codec(tokens)));
  }

  private static List<Specimen<?>> sparse() {
    // Compacting fits the weights to the specimen's own texts, so they must come from those.
    List<String> texts = of("", Metrics.levenshtein(), SCAN, Specimens::word).items();
    return List.of(
        of("tfidf-postings", Metrics.tfidf(2, texts), POSTINGS, Specimens::word),
        of(
            "jaccard-shingles-postings",
            Metrics.jaccardOfShingles(2),
            POSTINGS,
            r -> text(r, "ab  ", 16)),
        of("sparse-cosine-postings", Metrics.sparseCosine(), POSTINGS, Specimens::sparseVector)
            .lived(LIVED_SIZE));
  }

  private static SparseVector sparseVector(Random random) {
    return SparseVector.ofDense(
        Arrays.stream(numbers(random, 20)).map(value -> value < 20 ? value - 8 : 0).toArray());
  }

  private static List<Specimen<?>> vectors() {
    double[][] covariance = {{2, 1}, {1, 3}};
    return List.of(
        VECTORS,
        of("euclidean-blocks", Metrics.euclidean(UNSIGNED_BYTES), AUTO, vectors(UNSIGNED_BYTES, 24))
            .sized(260),
        of("cosine-cascade", Metrics.cosine(SIGNED_BYTES), PROJECTION, vectors(SIGNED_BYTES, 5)),
        of("haversine-cascade", Metrics.haversine(), PROJECTION, vectors(DOUBLES, 2))
            .lived(LIVED_SIZE),
        of(
            "mahalanobis-cascade",
            Metrics.mahalanobis(DOUBLES, covariance),
            PROJECTION,
            vectors(DOUBLES, 2)),
        of("manhattan-cascade", Metrics.manhattan(), PROJECTION, vectors(DOUBLES, 5)),
        of("jensen-shannon-cascade", Metrics.jensenShannon(FLOATS), PROJECTION, vectors(FLOATS, 5)),
        of(
                "inner-product-cascade",
                Metrics.innerProduct(FLOATS),
                PROJECTION,
                Specimens::withOutliers)
            .sized(600),
        of("correlation-cascade", Metrics.correlation(FLOATS), PROJECTION, vectors(FLOATS, 5)),
        of("emd-cascade", Metrics.emd(DOUBLES), PROJECTION, vectors(DOUBLES, 5)),
        EMBEDDED);
  }

  private static List<Specimen<?>> others() {
    Function<Random, double[]> series = random -> numbers(random, 4 + 2 * random.nextInt(4));
    Metric<List<Object>> sum =
        Metrics.sum(
            List.of(
                Part.ofField(2, 0, Metrics.levenshtein()),
                Part.ofField(0.1, 1, Metrics.euclidean())));
    Metric<double[]> hilbert =
        Metric.<double[]>of((a, b) -> Math.sqrt(manhattan(a, b)))
            .declaring(Fact.EMBEDS_IN_HILBERT_SPACE);
    return List.of(
        of("exact-overlap", Metrics.exact(), OVERLAP, random -> "code " + random.nextInt(40)),
        of(
            "days-cascade",
            Metrics.days(),
            PROJECTION,
            random -> LocalDate.ofEpochDay(random.nextInt(20_000)).toString()),
        of("dtw-scan", Metrics.dtw(), SCAN, series),
        of("erp-pivots", Metrics.erp(), PIVOTS, series),
        of("frechet-scan", Metrics.frechet(), SCAN, series),
        of("sum-pivots", sum, PIVOTS, random -> List.of(word(random), numbers(random, 2))),
        of(
            "sum-with-gaps-scan",
            Metrics.sum(
                List.of(
                    Part.ofField(2, 0, Metrics.levenshtein()),
                    Part.ofField(0.1, 1, Metrics.euclidean()).ifMissing(5))),
            SCAN,
            random ->
                List.<Object>of(word(random), random.nextBoolean() ? "" : numbers(random, 2))),
        new Specimen<>(
            "precomputed-scan",
            Metrics.precomputed(),
            Index::builder,
            (builder, _) -> builder,
            (random, id) ->
                id < 0
                    ? DistanceRow.outside(numbers(random, 12))
                    : DistanceRow.member(id, numbers(random, 12)),
            12,
            false),
        OWN,
        own("own-simplex", hilbert, PIVOTS).lived(LIVED_SIZE));
  }

  private static <T> Specimen<T> of(
      String name, Metric<T> metric, Plan plan, Function<Random, T> objects) {
    return new Specimen<>(
        name,
        metric,
        Index::builder,
        (builder, _) ->
            plan == KEYS ? builder.plan(plan).expectedSearch(Search.within(1)) : builder.plan(plan),
        (random, _) -> objects.apply(random),
        SIZE,
        false);
  }

  private static Specimen<double[]> own(String name, Metric<double[]> function, Plan plan) {
    return of(name, function, plan, vectors(DOUBLES, 3))
        .openedBy(metric -> Index.builder(metric).codec(Codec.vectors(DOUBLES)));
  }

  private static double manhattan(double[] a, double[] b) {
    return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2]);
  }

  private static String text(Random random, String letters, int length) {
    return Stream.generate(() -> String.valueOf(letters.charAt(random.nextInt(letters.length()))))
        .limit(length)
        .collect(Collectors.joining());
  }

  /** Some are equal, some have letters beyond a byte, and some are not in normal form. */
  private static String word(Random random) {
    return text(random, "aabenostéя\u0301", 1 + random.nextInt(8));
  }

  private static Set<String> words(Random random) {
    return new TreeSet<>(Stream.generate(() -> text(random, "abcd", 2)).limit(4).toList());
  }

  private static String tree(Random random, int depth) {
    StringBuilder tree = new StringBuilder("{").append(text(random, "abc", 1));
    for (int left = depth == 0 ? 0 : random.nextInt(4); left > 0; left--) {
      tree.append(tree(random, depth - 1));
    }
    return tree.append('}').toString();
  }

  private static Bits bits(Random random, int length) {
    long[] words = new long[length];
    Arrays.setAll(words, _ -> random.nextLong() & Long.reverse(random.nextLong()));
    return Bits.of(words);
  }

  /** A few are so long that an inner product's filter leaves them out of its scale. */
  private static float[] withOutliers(Random random) {
    double scale = random.nextInt(400) == 0 ? 50 : 1;
    return FLOATS.fromDoubles(
        Arrays.stream(numbers(random, 5)).map(x -> (x - 40) * scale).toArray());
  }

  private static double[] numbers(Random random, int length) {
    double[] numbers = new double[length];
    Arrays.setAll(numbers, _ -> 1 + 80 * random.nextDouble());
    return numbers;
  }

  private static <T> Function<Random, T> vectors(VectorType<T> type, int length) {
    boolean whole = type.equals(SIGNED_BYTES) || type.equals(UNSIGNED_BYTES);
    return random -> {
      double[] numbers = numbers(random, length);
      return type.fromDoubles(whole ? Arrays.stream(numbers).map(Math::floor).toArray() : numbers);
    };
  }
}
