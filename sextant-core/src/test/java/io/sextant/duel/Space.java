package io.sextant.duel;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Plan;
import io.sextant.metric.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToDoubleBiFunction;

/**
 * A metric with all that is needed to test it. {@link Spaces#all} lists them.
 *
 * @param naive the same distance, written for plainness and sharing no code with a built-in metric
 * @param filters the plans that the metric supports, beside {@code AUTO} and {@code SCAN}; {@code
 *     PIVOTS} stands for {@code MVP} too
 * @param shapes generators of awkward data
 */
public record Space<T>(
    String name,
    Metric<T> metric,
    ToDoubleBiFunction<T, T> naive,
    Set<Plan> filters,
    List<Shape<T>> shapes) {

  /** Returns whether an index under this metric must accept {@code plan}. */
  public boolean supports(Plan plan) {
    return plan == Plan.AUTO
        || plan == Plan.SCAN
        || filters.contains(plan == Plan.MVP ? Plan.PIVOTS : plan);
  }

  /** Returns the plans that an index under this metric must accept. */
  public List<Plan> plans() {
    List<Plan> plans = new ArrayList<>(List.of(Plan.values()));
    plans.removeIf(plan -> !supports(plan));
    return plans;
  }

  /** Returns up to 4,000 ordinary items, always the same ones. */
  public List<T> someItems(int count) {
    Shape<T> large =
        shapes.stream().filter(s -> s.name().equals(Shape.LARGE)).findFirst().orElseThrow();
    return large.generator().apply(new Random(0)).items().subList(0, count);
  }

  /** Runs {@code check} on an index of {@code items} under each plan. */
  public void underEveryPlan(List<T> items, Consumer<Index<T>> check) {
    for (Plan plan : plans()) {
      inspect("plan " + plan, Index.builder(metric).plan(plan), items, check);
    }
  }

  /** Runs {@code check} on what {@code builder} builds, and names the settings in any failure. */
  public void inspect(
      String settings, IndexBuilder<T> builder, List<T> items, Consumer<Index<T>> check) {
    inspect(settings, History.BUILT, builder, items, check);
  }

  void inspect(
      String settings,
      History history,
      IndexBuilder<T> builder,
      List<T> items,
      Consumer<Index<T>> check) {
    try {
      history.inspect(builder, items, check);
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(
          "%s, %s, %s, %d items: %s".formatted(name, settings, history, items.size(), e), e);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
