package io.sextant.internal.index.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Plan;
import java.util.EnumSet;
import org.junit.jupiter.api.Test;

class FilterTypesTest {
  @Test
  void everyPlanThatCanBeForcedHasAFilter() {
    assertThat(FilterTypes.ALL)
        .map(FilterType::plan)
        .hasSameElementsAs(EnumSet.complementOf(EnumSet.of(Plan.AUTO)));
  }
}
