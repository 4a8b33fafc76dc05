package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.sextant.duel.Duel;
import io.sextant.duel.Shape;
import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.duel.TestScale;
import io.sextant.metric.Metrics;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every plan returns what a plain loop returns, and no plan or metric escapes the comparison. */
class ExactnessTest {
  /** Without {@code -Dsextant.full=true}, each space gets one shape, cut to this size. */
  private static final int QUICK_ITEMS = 90;

  /** These spaces then also get the {@link #EXTREMES} at their whole size. */
  private static final Set<String> ONE_FOR_EACH_FILTER =
      Set.of(
          "levenshtein",
          "infix-levenshtein",
          "prefix-levenshtein",
          "hamming on bits",
          "tfidf of words",
          "euclidean on floats",
          "Hilbert lambda, Euclidean",
          "weighted sum of texts");

  private static final Set<String> EXTREMES = Set.of("empty", "one item", Shape.LARGE);

  /** All spaces, or those whose names match the pattern in {@code -Dsextant.spaces}. */
  static Stream<Space<?>> spaces() {
    Pattern wanted = Pattern.compile(System.getProperty("sextant.spaces", ""));
    return Spaces.all().stream().filter(space -> wanted.matcher(space.name()).find());
  }

  @TestFactory
  Stream<DynamicTest> everyPlanAgreesWithAPlainLoop() {
    return spaces().flatMap(ExactnessTest::duels);
  }

  /** The last test of a space shows that its duels, however few, have reached all its plans. */
  private static Stream<DynamicTest> duels(Space<?> space) {
    Set<Plan> checked = EnumSet.of(Plan.AUTO);
    Stream<DynamicTest> duels =
        TestScale.FULL
            ? Duel.tests(space, _ -> true, checked::add)
            : Stream.concat(
                Duel.quickTests(space, QUICK_ITEMS, checked::add),
                Duel.tests(
                    space,
                    shape -> ONE_FOR_EACH_FILTER.contains(space.name()) && EXTREMES.contains(shape),
                    checked::add));
    Executable reachedAll =
        () -> {
          assertThat(checked).containsAll(space.plans());
          if (!TestScale.FULL && space.supports(Plan.PIVOTS)) {
            assertThat(checked).contains(Plan.EMBEDDING);
          }
        };
    return Stream.concat(duels, Stream.of(dynamicTest(space + ", every plan", reachedAll)));
  }

  @Test
  void everyPlanHasALargeQuickDuel() {
    assertThat(Spaces.all())
        .filteredOn(space -> ONE_FOR_EACH_FILTER.contains(space.name()))
        .hasSameSizeAs(ONE_FOR_EACH_FILTER)
        .flatMap(Space::plans)
        .containsAll(EnumSet.complementOf(EnumSet.of(Plan.EMBEDDING)));
  }

  @ParameterizedTest
  @MethodSource("spaces")
  <T> void aForcedPlanIsUsedOrRefused(Space<T> space) {
    List<T> items = space.someItems(TestScale.of(40, 300));
    for (Plan plan : Plan.values()) {
      IndexBuilder<T> builder = Index.builder(space.metric()).plan(plan);
      if (!space.supports(plan)) {
        assertThatIllegalArgumentException()
            .isThrownBy(() -> builder.build(items))
            .withMessageContaining(plan.toString());
      } else if (plan == Plan.AUTO) {
        assertThat(builder.build(items).statistics().plan()).isNotEqualTo(Plan.AUTO);
      } else {
        assertThat(builder.build(items).statistics().plan()).isEqualTo(plan);
      }
    }
  }

  @Test
  void everyBuiltInMetricHasASpace() {
    for (Metrics.Description metric : Metrics.catalogue()) {
      assertThat(Spaces.of(metric.name()))
          .as("spaces for %s, one for each type", metric.name())
          .hasSameSizeAs(metric.types());
    }
  }
}
