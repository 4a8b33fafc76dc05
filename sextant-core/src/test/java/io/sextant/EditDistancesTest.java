package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.sextant.duel.EditSpaces;
import io.sextant.duel.Naive;
import io.sextant.duel.NaiveEdits;
import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.SubstitutionMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The kin of Levenshtein distance: their values, their thresholds and the edges of the band. */
class EditDistancesTest {
  /** The values are those of RapidFuzz 3.14.6. */
  @ParameterizedTest
  @CsvSource({
    "'', '', 0, 0, 0, 0.0, 0.0",
    "'', abc, 3, 3, 3, 1.0, 1.0",
    "ca, abc, 2, 3, 3, 1.0, 1.0",
    "on, own, 1, 1, 1, 0.3333333333333333, 0.38888888888888895",
    "kitten, sitting, 3, 3, 5, 0.42857142857142855, 0.25396825396825395",
    "MARTHA, MARHTA, 1, 1, 2, 0.3333333333333333, 0.03888888888888886",
    "DWAYNE, DUANE, 2, 2, 3, 0.3333333333333333, 0.15999999999999992",
    "DIXON, DICKSONX, 4, 4, 5, 0.5, 0.18666666666666676",
    "abcdef, badcfe, 3, 3, 6, 0.6666666666666666, 0.16666666666666663",
    "a cat, an act, 2, 2, 3, 0.5, 0.10999999999999988",
    "abcvwxyz, cabvwxyz, 2, 2, 2, 0.25, 0.04166666666666663",
    "abxyzw, abqrst, 4, 4, 8, 0.6666666666666666, 0.44444444444444453",
    "𠮷田太郎, 田𠮷郎, 2, 2, 3, 0.5, 0.19444444444444453"
  })
  void valuesAreThoseOfRapidFuzz(
      String a, String b, int damerau, int osa, int indel, double normalized, double jaroWinkler) {
    assertThat(Metrics.damerau().distance(a, b)).isEqualTo(damerau);
    assertThat(Metrics.osa().distance(a, b)).isEqualTo(osa);
    assertThat(Metrics.indel().distance(a, b)).isEqualTo(indel);
    assertThat(Metrics.normalizedLevenshtein().distance(a, b)).isEqualTo(normalized);
    assertThat(Metrics.jaroWinkler().distance(a, b)).isCloseTo(jaroWinkler, within(1e-15));
  }

  @Test
  void soAreThoseOfLongTexts() {
    String a = "the quick brown fox ".repeat(12);
    String b = "teh qiuck born xof, ".repeat(11);
    valuesAreThoseOfRapidFuzz(a, b, 94, 94, 148, 0.48333333333333334, 0.11690789473684227);
  }

  /** The values are those of RapidFuzz's Levenshtein with {@code weights=(2, 3, 4)}. */
  @ParameterizedTest
  @CsvSource({
    "'', abc, 6",
    "ca, abc, 7",
    "kitten, sitting, 10",
    "DWAYNE, DUANE, 7",
    "abcdef, badcfe, 13"
  })
  void soAreWeightedValues(String a, String b, int cost) {
    double[][] costs = new double[26][26];
    for (int cell = 0; cell < 26 * 26; cell++) {
      costs[cell / 26][cell % 26] = cell / 26 == cell % 26 ? 0 : 4;
    }
    SubstitutionMatrix matrix = SubstitutionMatrix.of("abcdefghijklmnopqrstuvwxyz", costs);
    Metric<String> metric = Metrics.named("weighted-edit:gap=3,insert=2", DataType.TEXT, matrix);
    assertThat(metric.distance(a, b)).isEqualTo(cost);
    assertThat(metric.facts()).doesNotContain(Fact.TRIANGLE_INEQUALITY);
  }

  @Test
  void aGapCostsAsMuchAsTheDearestSubstitutionUnlessItIsGiven() {
    Metric<String> usual = Metrics.named("weighted-edit", DataType.TEXT);
    assertThat(usual.distance("TAYIAK", "taylk")).isEqualTo(1 + 7);
    assertThat(usual.facts()).contains(Fact.TRIANGLE_INEQUALITY, Fact.WHOLE_NUMBERS);
    Metric<String> given = Metrics.named("weighted-edit:gap=2.5", DataType.TEXT);
    assertThat(given.distance("TAYLK", "TAYIAK")).isEqualTo(1 + 2.5);
    assertThat(given.facts()).containsOnly(Fact.TRIANGLE_INEQUALITY, Fact.THREAD_SAFE);
  }

  @Test
  void weightedEditsRefuseFreeGapsAndUnknownLetters() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Metrics.named("weighted-edit:gap=0", DataType.TEXT))
        .withMessageContaining("above 0");
    Metric<String> metric = Metrics.weightedEdit(SubstitutionMatrix.mpam());
    assertThatThrownBy(() -> Index.of(List.of("CASS", "CA*S"), metric))
        .isInstanceOf(InvalidObjectException.class)
        .hasMessageContainingAll("1", "'*'");
  }

  @Test
  void weightedSumsTooLargeForTheLanesAreStillExact() {
    Metric<String> metric = Metrics.weightedEdit(SubstitutionMatrix.mpam(), 250, 250);
    List<String> items = IntStream.range(100, 170).mapToObj("A"::repeat).toList();
    try (Index<String> index = Index.of(items, metric)) {
      assertThat(index.nearest("", 70))
          .hasSize(70)
          .allMatch(hit -> hit.distance() == 250.0 * hit.item().length());
    }
  }

  @Test
  void sharedRunsSpareMostLongTexts() {
    Random random = new Random(1);
    List<String> genes =
        Stream.generate(() -> EditSpaces.word(random, random.nextInt(990, 1010), "ACGT"))
            .limit(200)
            .toList();
    try (Index<String> index =
        Index.builder(Metrics.levenshtein()).plan(Plan.OVERLAP).build(genes)) {
      String query = EditSpaces.edited(random, genes.get(7), 20, "ACGT");
      assertThat(index.within(query, 70)).extracting(Hit::id).containsExactly(7L);
      assertThat(index.statistics().searchDistanceCalls()).isEqualTo(1);
    }
  }

  @Test
  void osaLosesNothingWhereItBreaksTheTriangle() {
    EditSpaces.OSA.underEveryPlan(
        padded("no", "own"),
        index ->
            assertThat(index.within("on", 1)).extracting(Hit::item).containsExactly("no", "own"));
  }

  @Test
  void ratiosLoseNothingAtTheThreshold() {
    assertAtThreshold(EditSpaces.NORMALIZED, "abcdefghij", "abcdefghiX", 0.1, 0.9);
    assertAtThreshold(EditSpaces.NORMALIZED, "abcdefghij", "abcdefg", 0.3, 0.7);
    assertAtThreshold(EditSpaces.JARO_WINKLER, "DWAYNE", "DUANE", 0.16, 0.84);
    assertAtThreshold(EditSpaces.JARO_WINKLER, "a cat", "an act", 0.11, 0.89);
  }

  private static void assertAtThreshold(
      Space<String> space, String item, String query, double radius, double similarity) {
    space.underEveryPlan(
        padded(item),
        index -> {
          assertThat(index.within(query, radius)).containsExactly(new Hit<>(0, item, radius));
          assertThat(index.within(query, Math.nextDown(radius))).isEmpty();
          assertThat(index.search(query, Search.similarAtLeast(similarity)))
              .extracting(Hit::similarity)
              .containsExactly(similarity);
        });
  }

  private static List<String> padded(String... items) {
    Stream<String> far = IntStream.range(10_000, 10_300).mapToObj(Integer::toString);
    return Stream.concat(Stream.of(items), far).toList();
  }

  static List<Space<String>> banded() {
    return List.of(
        Spaces.LEVENSHTEIN,
        EditSpaces.DAMERAU,
        EditSpaces.OSA,
        EditSpaces.INDEL,
        EditSpaces.NORMALIZED);
  }

  /** At a radius equal to the distance, the best path runs along the edge of the band. */
  @ParameterizedTest
  @MethodSource("banded")
  void theBandHoldsAPathThatUsesUpTheLimit(Space<String> space) {
    Random random = new Random(1);
    for (int round = 0; round < 40; round += 3) {
      String letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOP".substring(0, 2 + round);
      String query = EditSpaces.word(random, random.nextInt(40, 270), letters);
      List<String> items = new ArrayList<>();
      while (items.size() < 64) {
        String cut = query.substring(random.nextInt(4) == 0 ? random.nextInt(query.length()) : 0);
        String start =
            EditSpaces.word(random, random.nextInt(4) == 0 ? random.nextInt(150) : 0, letters);
        items.add(EditSpaces.edited(random, start + cut, 1 << random.nextInt(7), letters));
      }
      try (Index<String> index = Index.builder(space.metric()).plan(Plan.SCAN).build(items)) {
        for (int id = 0; id < items.size(); id++) {
          String item = items.get(id);
          double distance = space.naive().applyAsDouble(query, item);
          assertThat(space.metric().distance(query, item, distance)).isEqualTo(distance);
          assertThat(space.metric().distance(item, query, distance)).isEqualTo(distance);
          assertThat(index.within(query, distance)).contains(new Hit<>(id, item, distance));
        }
      }
    }
  }

  /** Lengths on both sides of each word's end, and near pairs, under the limits of each method. */
  @Test
  void scorersAgreeWithTheDefinitionsOnNearTextsOfEveryLength() {
    Random random = new Random(1);
    for (String letters : List.of("ab", "abcdefgh\uD83D\uDE00\uD83D\uDE01")) {
      int[] alphabet = letters.codePoints().toArray();
      List<String> texts = new ArrayList<>();
      for (int length : new int[] {0, 1, 2, 7, 8, 9, 17, 33, 63, 64, 65, 127, 128, 129, 300}) {
        List<Integer> text = new ArrayList<>();
        random.ints(length, 0, alphabet.length).forEach(i -> text.add(alphabet[i]));
        for (int edit = 0; edit < 6; edit++) {
          texts.add(text.stream().map(Character::toString).collect(Collectors.joining()));
          if (random.nextBoolean() && !text.isEmpty()) {
            text.remove(/* index */ random.nextInt(text.size()));
          } else {
            text.add(random.nextInt(text.size() + 1), alphabet[random.nextInt(alphabet.length)]);
          }
        }
      }
      Index<String> edits = Index.builder(Metrics.levenshtein()).plan(Plan.SCAN).build(texts);
      Index<String> jaro = Index.builder(Metrics.jaroWinkler()).plan(Plan.SCAN).build(texts);
      for (String query : texts) {
        double[] truths = texts.stream().mapToDouble(t -> Naive.levenshtein(query, t)).toArray();
        assertThat(
                texts.stream().mapToDouble(t -> Metrics.levenshtein().distance(query, t)).toArray())
            .isEqualTo(truths);
        for (int radius = 0; radius <= 5; radius++) {
          int limit = radius;
          assertThat(edits.within(query, limit))
              .hasSize((int) Arrays.stream(truths).filter(truth -> truth <= limit).count())
              .allMatch(hit -> hit.distance() == truths[(int) hit.id()]);
        }
        assertThat(jaro.within(query, 1))
            .hasSameSizeAs(texts)
            .allMatch(
                hit -> hit.distance() == NaiveEdits.jaroWinkler(query, texts.get((int) hit.id())));
      }
    }
  }
}
