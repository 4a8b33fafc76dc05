package io.sextant.spark;

import io.sextant.internal.metric.Identity;
import io.sextant.internal.storage.ObjectBytes;
import io.sextant.metric.Metric;
import io.sextant.spark.internal.measure.Packing;
import io.sextant.spark.internal.measure.PortableMetric;
import java.util.LinkedHashSet;
import java.util.Set;

/** Measures for tests that call the joins without a data frame. */
public final class Measures {
  /** Tokens are sorted, so that equal sets are equal bytes. */
  private static final Packing<Set<String>> TOKENS =
      new Packing<>(
          set -> ObjectBytes.ofList(set.stream().sorted().toList(), ObjectBytes::ofText),
          bytes -> new LinkedHashSet<>(ObjectBytes.toList(bytes, ObjectBytes::toText)));

  private Measures() {}

  /** Returns the measure of a built-in metric. The tokens of sets must be strings. */
  @SuppressWarnings("unchecked") // The identity names the type that the metric measures.
  public static <T> PortableMetric<T> of(Metric<T> builtIn) {
    Packing<?> packing =
        Identity.of(builtIn).dataType().<Packing<?>>map(Packing::of).orElse(TOKENS);
    return PortableMetric.of(builtIn, (Packing<T>) packing);
  }
}
