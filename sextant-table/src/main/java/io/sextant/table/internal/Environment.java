package io.sextant.table.internal;

import io.sextant.run.Execution;
import io.sextant.run.Progress;
import io.sextant.table.spec.CustomMetric;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a job needs beside its settings, and JSON cannot hold.
 *
 * @param notes is told of what a user should check
 * @param customMetrics gives the metrics of the user's own, by name
 * @param background merges an open index's segments; null if its calls do
 */
public record Environment(
    Execution execution,
    Consumer<String> notes,
    Function<String, Optional<CustomMetric<?>>> customMetrics,
    @Nullable Executor background) {

  /** Makes an environment that does no work in the background. */
  public Environment(
      Execution execution,
      Consumer<String> notes,
      Function<String, Optional<CustomMetric<?>>> customMetrics) {
    this(execution, notes, customMetrics, null);
  }

  public Environment using(Execution other) {
    return new Environment(other, notes, customMetrics, background);
  }

  public Environment notingTo(Consumer<String> listener) {
    return new Environment(execution, listener, customMetrics, background);
  }

  /** Returns a copy whose work reports to {@code progress}. */
  public Environment reportingTo(Progress progress) {
    return using(execution.withProgress(progress));
  }
}
