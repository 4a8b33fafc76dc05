package io.sextant.duel;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.Metric;

/** A function that is not safe on many threads, and fails on a call that could meet another. */
public record Guarded<T>(Metric<T> function) implements Metric<T> {
  @Override
  public double distance(T a, T b) {
    assertThat(Thread.holdsLock(this)).as("the library holds the function's lock").isTrue();
    return function.distance(a, b);
  }
}
