package io.sextant.duel;

import static io.sextant.Plan.POSTINGS;

import io.sextant.metric.Metrics;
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
import java.util.function.Function;

/** TF-IDF and sparse vectors. */
final class SparseSpaces {
  private SparseSpaces() {}

  static List<Space<?>> all() {
    return List.of(tfidf("tfidf", 3), tfidf("tfidf of words", 0));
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
