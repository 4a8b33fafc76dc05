package io.sextant.duel;

import static io.sextant.Plan.PIVOTS;
import static io.sextant.Plan.POSTINGS;

import io.sextant.Plan;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.SparseVector;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;

/** TF-IDF and sparse vectors. */
final class SparseSpaces {
  private SparseSpaces() {}

  static List<Space<?>> all() {
    return List.of(
        tfidf("tfidf", 3),
        tfidf("tfidf of words", 0),
        sparse("cosine", Metrics.sparseCosine(), SparseSpaces::cosine, Set.of(POSTINGS)),
        sparse(
            "euclidean",
            Metrics.sparseEuclidean(),
            SparseSpaces::euclidean,
            Set.of(POSTINGS, PIVOTS)),
        sparse(
            "inner-product",
            Metrics.sparseInnerProduct(),
            (a, b) -> 0 - dot(a, b),
            Set.of(POSTINGS)));
  }

  private static Space<SparseVector> sparse(
      String name,
      Metric<SparseVector> metric,
      ToDoubleBiFunction<Map<Integer, Double>, Map<Integer, Double>> naive,
      Set<Plan> filters) {
    Map<SparseVector, Map<Integer, Double>> known = new ConcurrentHashMap<>();
    return new Space<>(
        name + " on sparse vectors",
        metric,
        (a, b) ->
            naive.applyAsDouble(
                known.computeIfAbsent(a, SparseSpaces::byIndex),
                known.computeIfAbsent(b, SparseSpaces::byIndex)),
        filters,
        List.of(
            new Shape<>("signed", r -> vectors(r, Shape.awkwardSize(r), 200, 12, r::nextGaussian)),
            new Shape<>("ties", r -> vectors(r, 300, 12, 4, () -> r.nextInt(3))),
            new Shape<>("all negative", r -> vectors(r, 100, 30, 6, () -> -r.nextFloat())),
            new Shape<>("long rows", r -> vectors(r, 300, Integer.MAX_VALUE, 400, r::nextDouble)),
            new Shape<>(
                "many scales",
                r ->
                    vectors(
                        r, 300, 50, 8, () -> Math.pow(10, r.nextInt(-60, 60)) * r.nextInt(-1, 3))),
            new Shape<>(
                Shape.LARGE, r -> vectors(r, 4200, 30_000, 16, () -> r.nextGaussian() + 1))));
  }

  /** Indexes follow Zipf's law. Many vectors are akin, and some are empty. */
  private static Shape.Sample<SparseVector> vectors(
      Random random, int rows, int dimensions, int most, DoubleSupplier value) {
    List<SparseVector> all = new ArrayList<>();
    while (all.size() < rows + Shape.QUERIES) {
      boolean fresh = all.isEmpty() || random.nextBoolean();
      Map<Integer, Double> cells = fresh ? new TreeMap<>() : byIndex(Shape.pick(random, all));
      cells.keySet().removeIf(_ -> random.nextInt(8) == 0);
      for (int left = random.nextInt(fresh ? most : 3); left > 0; left--) {
        cells.put((int) Math.pow(dimensions, random.nextDouble()) - 1, value.getAsDouble());
      }
      all.add(
          SparseVector.of(
              cells.keySet().stream().mapToInt(index -> index).toArray(),
              cells.values().stream().mapToDouble(cell -> cell).toArray()));
    }
    return new Shape.Sample<>(all.subList(0, rows), all.subList(rows, all.size()));
  }

  private static Map<Integer, Double> byIndex(SparseVector vector) {
    Map<Integer, Double> cells = new TreeMap<>();
    for (int i = 0; i < vector.size(); i++) {
      cells.put(vector.index(i), vector.value(i));
    }
    return cells;
  }

  private static double euclidean(Map<Integer, Double> a, Map<Integer, Double> b) {
    Map<Integer, Double> differences = new TreeMap<>(a);
    b.forEach((index, value) -> differences.merge(index, -value, Double::sum));
    return Math.sqrt(dot(differences, differences));
  }

  /** The weights come from other texts, so that rows and queries also have unseen terms. */
  private static Space<String> tfidf(String name, int q) {
    List<Shape<String>> shapes = SetSpaces.texts();
    List<String> corpus =
        shapes.getLast().generator().apply(new Random(1)).items().stream()
            .filter(text -> !text.isEmpty())
            .limit(500)
            .toList();
    Map<String, Integer> frequencies = new HashMap<>();
    for (String text : corpus) {
      Set.copyOf(terms(text, q)).forEach(term -> frequencies.merge(term, 1, Integer::sum));
    }
    // The order of a sum settles its last bit.
    Comparator<String> order =
        Comparator.<String>comparingInt(term -> -frequencies.getOrDefault(term, 0))
            .thenComparing(term -> term);
    Map<String, Map<String, Double>> known = new ConcurrentHashMap<>();
    Function<String, Map<String, Double>> weigh =
        text -> {
          Map<String, Double> counts = new TreeMap<>(order);
          terms(text, q).forEach(term -> counts.merge(term, 1.0, Double::sum));
          counts.replaceAll((term, count) ->
              count * (StrictMath.log(501.0 / (1 + frequencies.getOrDefault(term, 0))) + 1));
          return new LinkedHashMap<>(counts);
        };
    return new Space<>(
        name,
        Metrics.tfidf(q, corpus),
        (a, b) -> cosine(known.computeIfAbsent(a, weigh), known.computeIfAbsent(b, weigh)),
        Set.of(POSTINGS),
        q == 0 ? shapes : List.of(shapes.getFirst(), shapes.getLast()));
  }

  private static List<String> terms(String text, int q) {
    String padded = " " + Normalizer.normalize(text, Normalizer.Form.NFC) + " ";
    List<String> terms = new ArrayList<>();
    if (q == 0) {
      Arrays.stream(padded.split("[ \t\u00a0]", -1))
          .filter(word -> !word.isEmpty())
          .forEach(terms::add);
    } else {
      int[] letters = padded.codePoints().toArray();
      for (int i = 0; i + q <= letters.length; i++) {
        terms.add(new String(letters, i, q));
      }
    }
    return terms.isEmpty() ? List.of(padded) : terms;
  }

  private static <K> double dot(Map<K, Double> a, Map<K, Double> b) {
    double sum = 0;
    for (Map.Entry<K, Double> entry : a.entrySet()) {
      sum += entry.getValue() * b.getOrDefault(entry.getKey(), 0.0);
    }
    return sum;
  }

  private static <K> double cosine(Map<K, Double> a, Map<K, Double> b) {
    double lengths = Math.sqrt(dot(a, a) * dot(b, b));
    return lengths == 0 ? 1 : Math.clamp((lengths - dot(a, b)) / lengths, 0, 2);
  }
}
