package io.sextant.internal.metric;

import static io.sextant.internal.metric.Reopened.pack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.internal.metric.saved.SavedMetrics;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.metric.SubstitutionMatrix;
import io.sextant.metric.VectorType;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A saved metric is made again, and no other passes for it. */
class IdentityTest {
  private static final Metric<Double> GAP = (a, b) -> Math.abs(a - b);
  private static final List<Double> NUMBERS = List.of(0.1, 2.7, 5.3, 11.9);

  @TempDir Path folder;

  @Test
  void everyBuiltInMetricIsMadeAgainFromItsFile() {
    Set<String> names = new HashSet<>();
    for (Space<?> space : Spaces.all()) {
      Identity saved = reopen(Identity.of(space.metric()));
      assertThat(Identity.of(space.metric()).differenceFrom(saved)).isEmpty();
      SavedMetrics.restore(saved)
          .ifPresent(metric -> {
            assertThat(Identity.of(metric).differenceFrom(saved)).isEmpty();
            assertThat(metric.facts()).isEqualTo(space.metric().facts());
            names.add(saved.spelling().split(":", 2)[0]);
          });
    }
    assertThat(names)
        .containsAll(Metrics.catalogue().stream().map(Metrics.Description::name).toList());
  }

  @Test
  void aSumOfFieldsIsMadeAgainUnlessItHoldsCode() {
    List<Object> a = List.of(new double[] {0, 0}, "AC");
    List<Object> b = List.of(new double[] {3, 4}, "WCY");
    Metric<List<Object>> sum =
        Metrics.sum(
            List.of(
                Part.ofField(0.1, 1, Metrics.weightedEdit(SubstitutionMatrix.mpam(), 2.5, 3)),
                Part.ofField(
                    2,
                    0,
                    Metrics.mahalanobis(VectorType.DOUBLES, new double[][] {{2, 1}, {1, 3}}))));
    Identity saved = reopen(Identity.of(sum));
    assertThat(saved).hasToString("0.1 * (weighted-edit:gap=2.5,insert=3) + 2 * (mahalanobis)");
    assertThat(saved.dataType()).contains(DataType.FIELDS);
    @SuppressWarnings("unchecked")
    Metric<List<Object>> again = (Metric<List<Object>>) SavedMetrics.restore(saved).orElseThrow();
    assertThat(again.distance(a, b)).isEqualTo(sum.distance(a, b));

    assertThat(SavedMetrics.restore(Identity.of(Metrics.sum(List.of(Part.ofField(1, 0, GAP))))))
        .isEmpty();
    assertThat(SavedMetrics.restore(Identity.of(Metrics.levenshtein().withLowerBound((_, _) -> 0))))
        .isEmpty();
  }

  @Test
  void spellingsOfOneMetricAgree() {
    assertThat(
            difference(Metrics.euclidean(), Metrics.named("Minkowski:p=2.0", VectorType.DOUBLES)))
        .isEmpty();
    assertThat(
            difference(
                Metrics.weightedEdit(SubstitutionMatrix.mpam()),
                Metrics.named("weighted-edit:gap=7", DataType.SEQUENCE)))
        .isEmpty();
    assertThat(difference(GAP, GAP.declaring(Fact.THREAD_SAFE))).isEmpty();
  }

  @Test
  void anotherMetricIsNamed() {
    assertThat(difference(Metrics.levenshtein(), Metrics.osa()))
        .contains("it was saved under levenshtein, not under osa");
    assertThat(difference(Metrics.dtw(), Metrics.dtw(VectorType.DOUBLES, 0.2)))
        .contains("it was saved under dtw:window=0.1, not under dtw:window=0.2");
    assertThat(difference(Metrics.hamming(), Metrics.bitHamming()))
        .contains("it was saved under hamming on text, not on bit strings");
    assertThat(
            difference(
                Metrics.mahalanobis(VectorType.DOUBLES, new double[][] {{1}}),
                Metrics.mahalanobis(VectorType.DOUBLES, new double[][] {{2}})))
        .contains("it was saved under mahalanobis with another matrix, covariance or field");
    assertThat(difference(GAP, Metric.nonMetric(GAP)).orElseThrow())
        .contains("triangle inequality");
    Identity saved = reopen(new StoreFormat<>(GAP, codec("one", x -> x)).identity());
    assertThat(new StoreFormat<>(GAP, codec("two", x -> x)).identity().differenceFrom(saved))
        .contains("it was saved with the codec one, not with two");
  }

  @Test
  void spotChecksTellAnotherFunctionFromRounding() {
    SpotChecks taken =
        new StoreFormat<>(GAP, codec("exact", x -> x)).spotChecks(pack(GAP, NUMBERS));
    SpotChecks checks =
        Reopened.value(folder, taken::save, in -> SpotChecks.open(in, NUMBERS.size()));
    assertThat(checks.mismatch(pack((a, b) -> (float) Math.abs(a - b), NUMBERS))).isEmpty();
    assertThat(checks.mismatch(pack((a, b) -> 1.001 * Math.abs(a - b), NUMBERS))).isPresent();
  }

  @Test
  void aMissingOrLossyCodecIsRefusedBeforeAnythingIsSaved() {
    assertThatThrownBy(() -> new StoreFormat<>(GAP, null)).hasMessageContaining("takes a Codec");
    assertThatThrownBy(() -> new StoreFormat<>(Metrics.jaccardOfSets(), null))
        .hasMessageContaining("takes a Codec");
    assertThatThrownBy(() ->
            new StoreFormat<>(GAP, codec("rounding", Math::rint)).spotChecks(pack(GAP, NUMBERS)))
        .hasMessageContaining("the codec rounding does not give back what it was given");
  }

  private static Codec<Double> codec(String name, Function<Double, Double> change) {
    Codec<Double> any = Reopened.anyCodec();
    return new Codec<>(name, any.encoder(), any.decoder().andThen(change));
  }

  private Optional<String> difference(Metric<?> saved, Metric<?> given) {
    return Identity.of(given).differenceFrom(reopen(Identity.of(saved)));
  }

  private Identity reopen(Identity identity) {
    return Reopened.value(folder, identity::save, Identity::open);
  }
}
