package io.sextant;

import static io.sextant.duel.Spaces.EUCLIDEAN;
import static io.sextant.duel.Spaces.EUCLIDEAN_FLOATS;
import static io.sextant.duel.Spaces.LEVENSHTEIN;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.duel.Naive;
import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.metric.Metric;
import io.sextant.metric.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Small inputs on which similarity searches are known to go wrong. Each is padded with far objects,
 * so that the filters have work to do, and runs under every plan.
 */
class KnownTrapsTest {
  private static final int PADDING = 600;
  private static final Space<String> TEXT_LAMBDA =
      Spaces.lambda("levenshtein as a lambda", Naive::levenshtein, List.of());
  private static final Space<double[]> VECTOR_LAMBDA =
      Spaces.lambda("euclidean as a lambda", Naive::euclidean, List.of());

  @Test
  void theRadiusIsNotComparedAfterSquaring() {
    onVectors(
        List.of(vector(1, 1, 1)),
        index ->
            assertHits(index.within(vector(0, 0, 0), 1.7320508075688772), "0@1.7320508075688772"));
  }

  @Test
  void aBoundThatRoundsAboveTheDistanceLosesNothing() {
    List<double[]> items = List.of(vector(0, 0), vector(4, 4));
    Consumer<Index<double[]>> check =
        index -> assertHits(index.within(vector(3, 3), 1.4142135623730951), "1@1.4142135623730951");
    onVectors(items, check);
    // With two items and one pivot, some of these seeds make (0, 0) the pivot.
    for (int seed = 0; seed < 8; seed++) {
      for (Space<double[]> space : List.of(EUCLIDEAN, VECTOR_LAMBDA)) {
        space.inspect(
            "seed " + seed, Index.builder(space.metric()).pivots(1).seed(seed), items, check);
      }
    }
  }

  @Test
  void largeCloseNumbersDoNotCancel() {
    List<double[]> items = List.of(vector(30003), vector(30001), vector(30000.5));
    onVectors(items, index -> assertNoCancellation(index, vector(30000)));
    EUCLIDEAN_FLOATS.underEveryPlan(
        padVectors(items).stream().map(VectorType.FLOATS::fromDoubles).toList(),
        index -> assertNoCancellation(index, new float[] {30000}));
  }

  private static <T> void assertNoCancellation(Index<T> index, T query) {
    assertHits(index.nearest(query, 3), "2@0.5 1@1.0 0@3.0");
    assertThat(index.searchAll(nCopies(1000, query), Search.nearest(3)))
        .hasSize(1000)
        .allSatisfy(hits -> assertHits(hits, "2@0.5 1@1.0 0@3.0"));
  }

  @Test
  void aVectorIsAtExactlyZeroFromItself() {
    List<double[]> items = List.of(vector(0, 0, 0), vector(1, 1, 1), vector(0.1, 0.7, 1e-3));
    onVectors(
        items,
        index -> {
          for (int id = 0; id < items.size(); id++) {
            assertHits(index.within(items.get(id), 0), id + "@0.0");
          }
        });
  }

  @Test
  @Timeout(60)
  void countsOfEqualRowsPassThirtyTwoBitsWithoutListingThem() {
    List<String> lines = nCopies(70_000, "same");
    LEVENSHTEIN.underEveryPlan(
        padText(lines),
        index -> {
          long ordered = LongStream.of(index.countAll(lines, Search.within(0))).sum();
          assertThat((ordered - lines.size()) / 2).isEqualTo(2_449_965_000L);
        });
  }

  @Tag("full")
  @Test
  @Timeout(60)
  void duplicatesDoNotSlowTheBuild() {
    List<String> items = new ArrayList<>(nCopies(200_000, "same"));
    items.add("sane");
    Consumer<Index<String>> check =
        index -> assertHits(index.nearest("sane", 2), "200000@0.0 0@1.0");
    LEVENSHTEIN.underEveryPlan(items, check);
    discrete().underEveryPlan(items, check);
  }

  @Test
  @Timeout(60)
  void equidistantObjectsDoNotSlowTheBuild() {
    List<String> letters =
        IntStream.range(0, 20_000).mapToObj(i -> Character.toString(0x4E00 + i)).toList();
    Consumer<Index<String>> check =
        index -> assertHits(index.nearest(letters.getLast(), 2), "19999@0.0 0@1.0");
    LEVENSHTEIN.underEveryPlan(letters, check);
    discrete().underEveryPlan(letters, check);
  }

  @Test
  void tiesGoToTheEarlierRow() {
    onText(
        List.of("cot", "bat", "cat", "cut", "car"),
        index -> {
          assertHits(index.nearest("cat", 2), "2@0.0 0@1.0");
          assertHits(index.nearest("cat", 3), "2@0.0 0@1.0 1@1.0");
          assertHits(
              index.search("cat", Search.nearest(2).withTies()), "2@0.0 0@1.0 1@1.0 3@1.0 4@1.0");
        });
  }

  @Test
  void aRowIsLeftOutByItsIdAndNotByItsValue() {
    onText(
        List.of("a", "a", "b"),
        index -> {
          assertHits(index.search("a", Search.nearest(1).where(id -> id != 0)), "1@0.0");
          assertHits(index.search("a", Search.nearest(1).where(id -> id != 1)), "0@0.0");
          assertHits(index.search("b", Search.nearest(1).where(id -> id != 2)), "0@1.0");
          assertHits(
              index.search("a", Search.nearest(1).where(id -> id != 0).where(id -> id != 1)),
              "2@1.0");
        });
  }

  @Test
  void kMayExceedTheNumberOfItems() {
    for (Space<double[]> space : List.of(EUCLIDEAN, VECTOR_LAMBDA)) {
      space.underEveryPlan(
          List.of(vector(0), vector(10), vector(30)),
          index -> assertHits(index.nearest(vector(0), Integer.MAX_VALUE), "0@0.0 1@10.0 2@30.0"));
      space.underEveryPlan(
          List.of(), index -> assertHits(index.nearest(vector(0), Integer.MAX_VALUE), ""));
    }
  }

  @Test
  void aDeclaredNonMetricLosesNothing() {
    Spaces.lambda("osa", Metric.nonMetric(Naive::osa), List.of())
        .underEveryPlan(
            padText(List.of("no", "own")),
            index -> assertHits(index.within("on", 1), "0@1.0 1@1.0"));
  }

  @ParameterizedTest
  @ValueSource(ints = {31, 32, 33, 63, 64, 65, 127, 128, 129, 641})
  void longStringsGetTheSameAnswerAtEveryLength(int length) {
    String gene = "ACGT".repeat(200).substring(0, length);
    String mutant = "T" + gene.substring(1, length - 1) + "N";
    LEVENSHTEIN.underEveryPlan(
        padText(List.of(gene)),
        index -> {
          assertHits(index.nearest(mutant, 1), "0@2.0");
          assertHits(index.within(mutant, 2), "0@2.0");
          assertHits(index.within(mutant, 1), "");
        });
  }

  @Test
  void stringsThatShareNothingCanBeClose() {
    onText(List.of("yz"), index -> assertHits(index.within("x", 2), "0@2.0"));
  }

  @Test
  void anEditIsFoundAtEveryPosition() {
    String word = "abcdefghijkl";
    onText(
        IntStream.range(0, 12).mapToObj(i -> word.replace(word.charAt(i), '#')).toList(),
        index -> assertThat(index.within(word, 1)).hasSize(12).allMatch(hit -> hit.id() < 12));
  }

  @Test
  void aHitWithSeveralAlignmentsIsReportedOnce() {
    onText(
        List.of("CASSSSF", "CASSF"),
        index -> assertHits(index.within("CASSSSF", 2), "0@0.0 1@2.0"));
  }

  @Test
  void textIsComparedAsComposedCodePointsAndReturnedAsGiven() {
    String composed = "Zo" + Character.toString(0xEB);
    String decomposed = "Zoe" + Character.toString(0x308);
    onText(
        List.of("𠮷田", composed, decomposed),
        index -> {
          assertHits(index.within("吉田", 1), "0@1.0");
          for (String query : List.of(composed, decomposed)) {
            assertThat(index.within(query, 0))
                .containsExactly(new Hit<>(1, composed, 0), new Hit<>(2, decomposed, 0));
          }
        });
  }

  /** Checks hits against a list of {@code id@distance}. */
  private static void assertHits(List<? extends Hit<?>> hits, String expected) {
    assertThat(String.join(" ", hits.stream().map(hit -> hit.id() + "@" + hit.distance()).toList()))
        .isEqualTo(expected);
  }

  private static Space<String> discrete() {
    return Spaces.lambda("discrete", (a, b) -> a.equals(b) ? 0 : 1, List.of());
  }

  private static void onText(List<String> items, Consumer<Index<String>> check) {
    LEVENSHTEIN.underEveryPlan(padText(items), check);
    TEXT_LAMBDA.underEveryPlan(padText(items), check);
  }

  private static void onVectors(List<double[]> items, Consumer<Index<double[]>> check) {
    EUCLIDEAN.underEveryPlan(padVectors(items), check);
    VECTOR_LAMBDA.underEveryPlan(padVectors(items), check);
  }

  private static List<String> padText(List<String> items) {
    Stream<String> far = new Random(1).ints(PADDING, 1000, 9_999_999).mapToObj(Integer::toString);
    return Stream.concat(items.stream(), far).toList();
  }

  private static List<double[]> padVectors(List<double[]> items) {
    Random random = new Random(1);
    int dimensions = items.getFirst().length;
    Stream<double[]> far = Stream.generate(() -> random.doubles(dimensions, -900, -100).toArray());
    return Stream.concat(items.stream(), far.limit(PADDING)).toList();
  }

  private static double[] vector(double... numbers) {
    return numbers;
  }
}
