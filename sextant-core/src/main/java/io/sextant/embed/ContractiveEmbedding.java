package io.sextant.embed;

import io.sextant.metric.Metric;
import java.util.Optional;

/**
 * An embedding that never stretches a distance, and so can back an exact index: for all objects,
 * seen or new, {@code distance(transform(a), transform(b))} is at most {@code metric().distance(a,
 * b)}, rounding aside. It names its metric, so it cannot be paired with another.
 */
public interface ContractiveEmbedding<T> extends Embedding<T> {
  /** Returns the distance that this embedding never exceeds. */
  Metric<T> metric();

  /** Returns the built-in embedding that this is or stands for, which {@link Models} can save. */
  default Optional<FittedEmbedding<T>> asFitted() {
    return this instanceof FittedEmbedding<T> fitted ? Optional.of(fitted) : Optional.empty();
  }
}
