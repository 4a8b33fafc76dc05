package io.sextant.metric;

import io.sextant.internal.metric.sum.Field;
import java.util.List;
import java.util.function.Function;

/**
 * One term of a {@linkplain Metrics#sum weighted sum}.
 *
 * @param weight multiplies the part's distance; above 0 and finite
 * @param getter gives an object's part. It must only read, since any thread may call it.
 * @param metric measures the parts
 */
public record Part<T, P>(double weight, Function<T, P> getter, Metric<P> metric) {
  /** Checks the weight. */
  public Part {
    if (!(weight > 0 && Double.isFinite(weight))) {
      throw new IllegalArgumentException("a weight must be a number above 0, not " + weight);
    }
  }

  /**
   * Returns a part that measures one of a row's {@link DataType#FIELDS}, counted from 0. A sum of
   * such parts is saved without a {@link Codec}, and under built-in metrics opens by itself.
   */
  public static <P> Part<List<Object>, P> ofField(double weight, int position, Metric<P> metric) {
    return new Part<>(weight, new Field<>(position), metric);
  }
}
