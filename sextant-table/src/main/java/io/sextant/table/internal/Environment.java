package io.sextant.table.internal;

import io.sextant.run.Execution;
import io.sextant.run.Progress;
import io.sextant.table.spec.CustomMetric;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What a job needs beside its settings, and JSON cannot hold.
 *
 * @param notes is told of what a user should check
 * @param customMetrics gives the metrics of the user's own, by name
 */
public record Environment(
    Execution execution,
    Consumer<String> notes,
    Function<String, Optional<CustomMetric<?>>> customMetrics) {
  /** Returns a copy whose work reports to {@code progress}. */
  public Environment reportingTo(Progress progress) {
    return new Environment(execution.withProgress(progress), notes, customMetrics);
  }
}
