package io.sextant.bench.harness;

/** What to find for each query. */
public sealed interface SearchLimit {
  /** Every object at a distance of at most {@code radius}. */
  record Within(double radius) implements SearchLimit {}

  /** The {@code k} nearest objects. */
  record Nearest(int k) implements SearchLimit {}

  /** Returns the goal as an option, which {@code sextant} and {@code peers.py} spell alike. */
  default String option() {
    return switch (this) {
      case Within(double radius) -> "--radius=" + radius;
      case Nearest(int k) -> "-k" + k;
    };
  }
}
