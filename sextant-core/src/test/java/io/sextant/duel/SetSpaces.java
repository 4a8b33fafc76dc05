package io.sextant.duel;

import static io.sextant.Plan.OVERLAP;
import static io.sextant.Plan.PIVOTS;
import static io.sextant.Plan.POSTINGS;

import io.sextant.Plan;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Jaccard distance on words, q-grams and sets. */
final class SetSpaces {
  private SetSpaces() {}

  private static List<Shape<Set<Integer>>> sets() {
    return List.of(
        new Shape<>("a few rows", random -> skewed(random, random.nextInt(1, 40), 20, 6)),
        new Shape<>("few tokens", random -> skewed(random, Shape.awkwardSize(random), 90, 30)),
        new Shape<>("many sizes", random -> skewed(random, 200, 100_000, 300)),
        new Shape<>(Shape.LARGE, random -> skewed(random, 4200, 30_000, 8)));
  }

  static List<Shape<String>> texts() {
    return sets().stream().map(shape -> shape.map(SetSpaces::spelt)).toList();
  }

  static List<Space<?>> all() {
    List<Shape<String>> texts = texts();
    return List.of(
        space("jaccard", Metrics.jaccard(), SetSpaces::words, texts),
        space(
            "jaccard of trigrams",
            Metrics.jaccard(3),
            SetSpaces::trigrams,
            List.of(texts.getFirst(), texts.getLast())),
        space(
            "jaccard of shingles",
            Metrics.jaccardOfShingles(2),
            SetSpaces::pairsOfWords,
            texts,
            POSTINGS),
        space("jaccard of sets", Metrics.jaccardOfSets(), set -> set, sets()));
  }

  private static <T> Space<T> space(
      String name, Metric<T> metric, Function<T, Set<?>> tokens, List<Shape<T>> shapes) {
    return space(name, metric, tokens, shapes, OVERLAP);
  }

  private static <T> Space<T> space(
      String name,
      Metric<T> metric,
      Function<T, Set<?>> tokens,
      List<Shape<T>> shapes,
      Plan filter) {
    Map<T, Set<?>> known = new ConcurrentHashMap<>();
    return new Space<>(
        name,
        metric,
        (a, b) -> naive(known.computeIfAbsent(a, tokens), known.computeIfAbsent(b, tokens)),
        Set.of(PIVOTS, filter),
        shapes);
  }

  private static double naive(Set<?> a, Set<?> b) {
    long both = a.stream().filter(b::contains).count();
    long union = a.size() + b.size() - both;
    return union == 0 ? 0 : (double) (union - both) / union;
  }

  private static Set<?> words(String text) {
    return Arrays.stream(Normalizer.normalize(text, Normalizer.Form.NFC).split("[ \t\u00a0]", -1))
        .filter(word -> !word.isEmpty())
        .collect(Collectors.toSet());
  }

  private static Set<?> pairsOfWords(String text) {
    List<String> words =
        Arrays.stream(Normalizer.normalize(text, Normalizer.Form.NFC).split("[ \t\u00a0]", -1))
            .filter(word -> !word.isEmpty())
            .toList();
    Set<List<String>> pairs = new HashSet<>();
    for (int i = 0; i + 2 <= words.size(); i++) {
      pairs.add(words.subList(i, i + 2));
    }
    return words.size() == 1 ? Set.of(words) : pairs;
  }

  private static Set<?> trigrams(String text) {
    List<Integer> letters = new ArrayList<>(Collections.nCopies(4, -1));
    letters.addAll(
        2, Normalizer.normalize(text, Normalizer.Form.NFC).codePoints().boxed().toList());
    Set<List<Integer>> grams = new HashSet<>();
    for (int i = 0; i + 3 <= letters.size(); i++) {
      grams.add(List.copyOf(letters.subList(i, i + 3)));
    }
    return grams;
  }

  /** Spells tokens with repeats, odd blanks, both forms of an accent, and a surrogate pair. */
  private static String spelt(Set<Integer> tokens) {
    StringBuilder text = new StringBuilder();
    for (int token : tokens) {
      String accent = tokens.size() % 2 == 0 ? "\u00e9" : "e\u0301";
      String word = Integer.toString(token, 36).replace("e", accent).replace("7", "\ud842\udfb7");
      text.repeat(word + " \t\u00a0".charAt(token % 3), token % 5 == 0 ? 2 : 1);
    }
    return text.toString();
  }

  /** Returns sets whose tokens follow Zipf's law, so that most are rare; many sets are akin. */
  private static Shape.Sample<Set<Integer>> skewed(Random random, int rows, int tokens, int most) {
    List<Set<Integer>> all = new ArrayList<>();
    while (all.size() < rows + Shape.QUERIES) {
      boolean fresh = all.isEmpty() || random.nextBoolean();
      Set<Integer> set = new HashSet<>(fresh ? Set.of() : Shape.pick(random, all));
      set.removeIf(_ -> random.nextInt(8) == 0);
      Stream.generate(() -> (int) Math.pow(tokens, random.nextDouble()))
          .limit(random.nextInt(fresh ? most : 3))
          .forEach(set::add);
      all.add(set);
    }
    return new Shape.Sample<>(all.subList(0, rows), all.subList(rows, all.size()));
  }
}
