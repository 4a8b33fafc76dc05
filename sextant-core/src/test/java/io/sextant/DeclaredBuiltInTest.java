package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.sextant.duel.Duel;
import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.internal.metric.saved.SavedMetrics;
import io.sextant.metric.Codec;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricViolationException;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A built-in metric keeps its filters when a user adds a bound to it or changes its facts. */
class DeclaredBuiltInTest {
  private static final List<String> WORDS = Spaces.LEVENSHTEIN.someItems(2000);
  private static final List<String> QUERIES = WORDS.subList(0, 20);

  @TempDir Path folder;

  private static double lengthGap(String a, String b) {
    return Math.abs(a.codePointCount(0, a.length()) - b.codePointCount(0, b.length()));
  }

  static Stream<Metric<String>> variants() {
    return Stream.of(
        Metrics.levenshtein().withLowerBound(DeclaredBuiltInTest::lengthGap),
        Metrics.levenshtein().declaring(Fact.ANY_LENGTH),
        Metric.nonMetric(Metrics.levenshtein()),
        Metric.nonMetric(Metrics.levenshtein().withLowerBound(DeclaredBuiltInTest::lengthGap)));
  }

  @ParameterizedTest
  @MethodSource("variants")
  void takesNoMoreCallsThanThePlainMetric(Metric<String> metric) throws IOException {
    try (Index<String> plain = Index.of(WORDS, Metrics.levenshtein());
        Index<String> built = Index.of(WORDS, metric)) {
      built.save(folder);
      try (Index<String> opened = Index.builder(metric).open(folder)) {
        List<List<Hit<String>>> expected = plain.searchAll(QUERIES, Search.within(1));
        for (Index<String> index : List.of(built, opened)) {
          assertThat(index.searchAll(QUERIES, Search.within(1))).isEqualTo(expected);
          assertThat(index.statistics().plan()).isEqualTo(plain.statistics().plan());
          assertThat(index.statistics().searchDistanceCalls())
              .isLessThanOrEqualTo(plain.statistics().searchDistanceCalls());
        }
      }
    }
  }

  @TestFactory
  Stream<DynamicTest> everyFilterStaysExact() {
    return Stream.of("levenshtein", "tanimoto", "cosine", "manhattan", "dtw", "tree-edit")
        .flatMap(name -> duels(Spaces.of(name).getFirst()));
  }

  private static <T> Stream<DynamicTest> duels(Space<T> space) {
    Metric<T> metric = space.metric();
    Set<Plan> filters = new HashSet<>(space.filters());
    filters.remove(Plan.PIVOTS);
    Metric<T> bounded = metric.withLowerBound((a, b) -> metric.distance(a, b) / 2);
    return Stream.of(
            new Space<>(
                space + ", bounded", bounded, space.naive(), space.filters(), space.shapes()),
            new Space<>(
                space + ", no metric",
                Metric.nonMetric(metric),
                space.naive(),
                filters,
                space.shapes()))
        .flatMap(variant -> Duel.quickTests(variant, 60, _ -> {}));
  }

  @Test
  void whatTheUserAddsIsStillChecked() {
    List<double[]> points = List.of(new double[] {0}, new double[] {0.5}, new double[] {2});
    for (Metric<double[]> wrong :
        List.of(
            Metrics.manhattan().declaring(Fact.WHOLE_NUMBERS),
            Metrics.dtw().withLowerBound((_, _) -> 9))) {
      assertThatExceptionOfType(MetricViolationException.class)
          .isThrownBy(() -> Index.of(points, wrong).nearest(new double[] {0}, 3));
    }
  }

  @ParameterizedTest
  @MethodSource("variants")
  void anIndexOfUnpackedObjectsStillOpensAndGrows(Metric<String> part) throws IOException {
    Metric<String> sum = Metrics.sum(List.of(new Part<String, String>(1, word -> word, part)));
    int made = 0;
    for (Metric<String> metric : List.of(part, sum, Metric.nonMetric(sum))) {
      for (Metric<String> saved : List.of(SavedMetrics.unpacked(metric), metric)) {
        Path path = folder.resolve("index" + made++);
        try (Index<String> index =
            Index.builder(saved).codec(Codec.text()).build(WORDS.subList(0, 300))) {
          index.save(path);
        }
        try (Index<String> index = Index.builder(metric).codec(Codec.text()).openForWriting(path)) {
          index.addAll(WORDS.subList(300, 400));
        }
        try (Index<String> index = Index.builder(metric).codec(Codec.text()).open(path);
            Index<String> plain = Index.of(WORDS.subList(0, 400), Metrics.levenshtein())) {
          assertThat(index.searchAll(QUERIES, Search.nearest(3)))
              .isEqualTo(plain.searchAll(QUERIES, Search.nearest(3)));
        }
      }
    }
  }

  @Test
  void anIndexOpensUnderAnotherSpellingOfItsMetric() throws IOException {
    List<double[]> points = List.of(new double[] {0, 0}, new double[] {0, 2});
    Index.of(points, Metrics.named("minkowski:p=3", VectorType.DOUBLES)).save(folder);
    try (Index<double[]> index =
        Index.builder(Metrics.named("Minkowski:p=3.0", VectorType.DOUBLES)).open(folder)) {
      assertThat(index.nearest(new double[] {0, 3}, 1).getFirst().distance()).isEqualTo(1);
    }
  }
}
