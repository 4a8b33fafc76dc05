package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.duel.BitSpaces;
import io.sextant.embed.FastMap;
import io.sextant.join.Joins;
import io.sextant.metric.Bits;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.Similarity;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Nothing is lost or gained at a threshold. */
class SimilarityTest {
  @Test
  void everyFractionMeetsItselfAndNothingAbove() {
    for (int all = 1; all <= 60; all++) {
      for (int shared = 0; shared <= all; shared++) {
        assertExact(shared, all);
      }
    }
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      int all = random.nextInt(1, (2 << random.nextInt(25)) + 1);
      assertExact(random.nextInt(all + 1), all);
    }
  }

  private static void assertExact(int shared, int all) {
    double distance = (double) (all - shared) / all;
    double similarity = (double) shared / all;
    assertThat(Similarity.of(distance)).isEqualTo(similarity);
    assertThat(Similarity.radius(similarity)).isGreaterThanOrEqualTo(distance);
    if (shared < all) {
      assertThat(Similarity.radius(Math.nextUp(similarity))).isLessThan(distance);
    }
  }

  @Test
  void anyReportedSimilarityFindsItsDistanceAgain() {
    Random random = new Random(2);
    for (int i = 0; i < 2000; i++) {
      double distance = Math.scalb(random.nextDouble(2), i % 2 == 0 ? 0 : -random.nextInt(80));
      double similarity = Similarity.of(distance);
      assertThat(Math.abs(similarity - (1 - distance))).isLessThanOrEqualTo(Math.ulp(1.0));
      double radius = Similarity.radius(similarity);
      assertThat(radius).isGreaterThanOrEqualTo(distance);
      assertThat(Similarity.of(radius)).isEqualTo(similarity);
      assertThat(Similarity.of(Math.nextUp(radius))).isLessThan(similarity);
    }
  }

  @Test
  void sevenOfTenMeetsItsThresholds() {
    List<Bits> items = new ArrayList<>(List.of(Bits.ofHex("ff03")));
    for (int far = 1; far < 600; far++) {
      items.add(Bits.of(new long[] {(far & 0xFF) | (far >> 8) << 14}, 16));
    }
    BitSpaces.TANIMOTO.underEveryPlan(
        items,
        index -> {
          Bits query = Bits.ofHex("7f00");
          List<Hit<Bits>> hits = index.search(query, Search.similarAtLeast(0.7));
          assertThat(hits).isEqualTo(index.within(query, 0.3)).hasSize(1);
          assertThat(hits.getFirst().similarity()).isEqualTo(0.7);
          assertThat(index.count(query, Search.nearest(3).andSimilarAtLeast(Math.nextUp(0.7))))
              .isZero();
        });
  }

  /**
   * MACCS keys of aspirin, paracetamol and caffeine, and their similarities, from RDKit 2026.09.
   */
  @Test
  void tanimotoIsRdkits() {
    List<Bits> others =
        List.of(
            Bits.ofHex("3ff58088a880224000100000000000000000000000"),
            Bits.ofHex("3fd471e300a7224627b229a8020000006000000000"));
    Bits aspirin = Bits.ofHex("3da5459900c8020000020000000000000000000000");
    assertThat(Index.of(others, Metrics.tanimoto()).nearest(aspirin, 2))
        .map(Hit::similarity)
        .containsExactly(0.41935483870967744, 0.2641509433962264);
  }

  /** From scikit-learn 1.9's jaccard_score, on CountVectorizer's words and padded trigrams. */
  @Test
  void jaccardIsScikitLearns() {
    String first = "Journal of the History of Ideas";
    String second = "Journal of Natural History";
    assertThat(Similarity.of(Metrics.jaccard().distance(first, second))).isEqualTo(0.5);
    assertThat(Similarity.of(Metrics.jaccard(3).distance(first, second)))
        .isEqualTo(0.4146341463414634);
  }

  @Test
  void aMetricWithoutOneRefuses() {
    Index<String> words = Index.of(List.of("cat"), Metrics.levenshtein());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> words.search("cat", Search.similarAtLeast(0.5).withTies()))
        .withMessageContaining("no similarity");
    Index<String> ratios = Index.of(List.of("cat"), Metrics.normalizedLevenshtein());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ratios.search("cat", Search.similarAtLeast(70)))
        .withMessageContaining("from -1 to 1");
  }

  @Test
  void aHitOrPairHasASimilarityOnlyIfItsMetricHas() {
    List<String> words = List.of("cat", "cut");
    Index<String> edits = Index.of(words, Metrics.levenshtein());
    edits.add("cot");
    Metric<String> ratio = Metrics.normalizedLevenshtein();
    ApproximateIndex<String> rough =
        ApproximateIndex.of(words, ratio, FastMap.fit(words, ratio, 1));
    for (ThrowingCallable call :
        List.<ThrowingCallable>of(
            edits.nearest("dog", 1).getFirst()::similarity,
            edits.byDistance("dog").findFirst().orElseThrow()::similarity,
            edits.searchAll(words, Search.nearest(1)).getFirst().getFirst()::similarity,
            Joins.within(edits, 1).toList().getFirst()::similarity,
            rough.asIs().search("cat", Search.nearest(1)).getFirst()::similarity)) {
      assertThatThrownBy(call).hasMessageContaining("no similarity");
    }
    assertThat(rough.search("cat", Search.nearest(1)).getFirst().similarity()).isOne();
    assertThat(Joins.within(List.of("ab", "ac"), ratio, 1).toList().getFirst().similarity())
        .isEqualTo(0.5);
  }
}
