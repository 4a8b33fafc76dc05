package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricSpec;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TF-IDF's values, and when an index changes its weights. */
class TfIdfTest {
  private static final List<String> FIRST = List.of("red apple", "green apple", "red red wine");
  private static final List<String> LATER = List.of("red plum", "ripe plum");

  @TempDir Path folder;

  /** The values are 1 less the products of scikit-learn's TfidfVectorizer, fitted to FIRST. */
  @Test
  void agreesWithScikitLearn() {
    assertThat(Metrics.tfidf(0, FIRST).distance("red apple", "red red wine"))
        .isCloseTo(0.40914755438862527, within(1e-15));
    assertThat(Metrics.tfidf(FIRST).distance("red apple", "green apple"))
        .isCloseTo(0.5911610994225285, within(1e-15));
  }

  @Test
  void anUnseenTermHasAFrequencyOfZero() {
    double red = Math.log(4.0 / 3) + 1;
    double plum = Math.log(4.0) + 1;
    assertThat(Metrics.tfidf(0, FIRST).distance("red plum", "plum"))
        .isCloseTo(1 - plum / Math.hypot(red, plum), within(1e-15));
  }

  @Test
  void aTextTooShortForATermMatchesOnlyItself() {
    Metric<String> metric = Metrics.tfidf(6, FIRST);
    assertThat(metric.distance("ab", "ab")).isZero();
    assertThat(metric.distance("ab", "ac")).isOne();
  }

  @Test
  void aSpecKeepsItsWeightsAsText() {
    MetricSpec open = MetricSpec.parse("tfidf");
    MetricSpec fitted = open.fittedTo(DataType.TEXT, List.of("a;b 1", "\ud842\udfb7 b"));
    assertThat(open.withWeights(fitted.weights().orElseThrow()))
        .isEqualTo(fitted)
        .isNotEqualTo(open.fittedTo(DataType.TEXT, FIRST));
    assertThat(fitted.unfitted()).isEqualTo(open);
  }

  @Test
  void anIndexKeepsItsWeightsUntilItIsCompacted() throws IOException {
    checkLife(Metrics::tfidf, text -> text);
  }

  @Test
  void soDoesAFieldOfASum() throws IOException {
    checkLife(
        texts ->
            Metrics.sum(
                List.of(
                    Part.ofField(0.5, 0, Metrics.levenshtein()),
                    Part.ofField(2, 1, Metrics.tfidf(texts)).ifMissing(1))),
        text -> List.<Object>of("x", text));
  }

  private <T> void checkLife(Function<List<String>, Metric<T>> fit, Function<String, T> object)
      throws IOException {
    Metric<T> before = fit.apply(FIRST);
    List<String> kept = new ArrayList<>(FIRST.subList(1, 3));
    kept.addAll(LATER);
    Metric<T> after = fit.apply(kept);
    T query = object.apply("ripe red apple");
    IndexBuilder<T> opener = Index.builder(fit.apply(List.of()));
    Index.of(FIRST.stream().map(object).toList(), before).save(folder);
    try (Index<T> index = opener.openForWriting(folder)) {
      index.addAll(LATER.stream().map(object).toList());
      index.remove(0);
      index.commit();
      check(index, query, before);
      index.compact();
      check(index, query, after);
      index.rollback();
      index.add(query);
      check(index, query, before);
      index.rollback();
      index.compact();
      index.add(object.apply("plum wine"));
      check(index, query, after);
    }
    try (Index<T> index = Index.builder(before).open(folder)) {
      check(index, query, after);
    }
  }

  private static <T> void check(Index<T> index, T query, Metric<T> metric) {
    long[] ids = index.ids().toArray();
    for (Search search : List.of(Search.nearest(9), Search.nearest(9).among(ids))) {
      assertThat(index.search(query, search))
          .hasSize(ids.length)
          .allSatisfy(
              hit -> assertThat(hit.distance()).isEqualTo(metric.distance(query, hit.item())));
    }
  }
}
