package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.sextant.duel.Duel;
import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.metric.Metrics;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every plan returns what a plain loop returns, and no plan or metric escapes the comparison. */
class ExactnessTest {
  /** All spaces, or those whose names match the pattern in {@code -Dsextant.spaces}. */
  static Stream<Space<?>> spaces() {
    Pattern wanted = Pattern.compile(System.getProperty("sextant.spaces", ""));
    return Spaces.all().stream().filter(space -> wanted.matcher(space.name()).find());
  }

  @TestFactory
  Stream<DynamicTest> everyPlanAgreesWithAPlainLoop() {
    return spaces().flatMap(space -> Duel.tests(space, shape -> true));
  }

  @ParameterizedTest
  @MethodSource("spaces")
  <T> void aForcedPlanIsUsedOrRefused(Space<T> space) {
    List<T> items = space.someItems(300);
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
      assertThat(Spaces.all())
          .as("spaces for %s, one for each type", metric.name())
          .filteredOn(space -> space.name().matches(metric.name() + "( on .*)?"))
          .hasSameSizeAs(metric.types());
    }
  }
}
