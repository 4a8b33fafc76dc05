package io.sextant.duel;

import io.sextant.Plan;
import io.sextant.metric.Bits;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Tversky's distance, with weights in tenths so that the naive version has only whole numbers. */
final class TverskySpaces {
  private TverskySpaces() {}

  static List<Space<?>> all() {
    List<Shape<String>> texts = SetSpaces.texts();
    List<Shape<Set<String>>> sets =
        texts.stream().map(shape -> shape.map(TverskySpaces::words)).toList();
    List<Shape<Bits>> bits = BitSpaces.shapes();
    return List.of(
        space("tversky on bits", Metrics.bitTversky(0.7, 0.3), 7, 3, TverskySpaces::ones, bits),
        space("tversky on text", Metrics.tversky(1, 0, 0), 10, 0, TverskySpaces::words, texts),
        space("dice on bits", Metrics.bitTversky(0.5, 0.5), 5, 5, TverskySpaces::ones, bits),
        space("tversky of sets", Metrics.tverskyOfSets(0, 2.5), 0, 25, set -> set, sets));
  }

  private static <T> Space<T> space(
      String name,
      Metric<T> metric,
      int alpha,
      int beta,
      Function<T, Set<?>> tokens,
      List<Shape<T>> shapes) {
    Map<T, Set<?>> known = new ConcurrentHashMap<>();
    return new Space<>(
        name,
        metric,
        (a, b) ->
            naive(alpha, beta, known.computeIfAbsent(a, tokens), known.computeIfAbsent(b, tokens)),
        Set.of(Plan.OVERLAP),
        shapes);
  }

  private static double naive(int alpha, int beta, Set<?> query, Set<?> match) {
    long both = query.stream().filter(match::contains).count();
    long differing = alpha * (query.size() - both) + beta * (match.size() - both);
    if (differing + both == 0) {
      return query.equals(match) ? 0 : 1;
    }
    return (double) differing / (differing + 10 * both);
  }

  private static Set<?> ones(Bits bits) {
    return bits.toBitSet().stream().boxed().collect(Collectors.toSet());
  }

  private static Set<String> words(String text) {
    return Arrays.stream(Normalizer.normalize(text, Normalizer.Form.NFC).split("[ \t\u00a0]", -1))
        .filter(word -> !word.isEmpty())
        .collect(Collectors.toSet());
  }
}
