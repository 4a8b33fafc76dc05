package io.sextant.spark.internal.measure;

import io.sextant.metric.Metric;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A metric and its objects' bytes: all that a task needs to measure. Any thread may use it. */
public final class PortableMetric<T> implements Serializable {
  private static final long serialVersionUID = 1;

  private final SerializedMetric<Metric<T>> parcel;
  private final Packing<T> packing;
  private transient volatile @Nullable Metric<T> metric;

  private PortableMetric(Metric<T> metric, Packing<T> packing) {
    this.parcel = SerializedMetric.of(metric);
    this.packing = packing;
  }

  /**
   * Returns the measure of any metric.
   *
   * @throws IllegalArgumentException if a user's code in it cannot be serialised
   */
  public static <T> PortableMetric<T> of(Metric<T> metric, Packing<T> packing) {
    return new PortableMetric<>(metric, packing);
  }

  /** Returns the metric, which several tasks may call at once, whatever the user's one allows. */
  public Metric<T> metric() {
    Metric<T> known = metric;
    if (known == null) {
      known = SynchronizedMetric.where(parcel.open());
      metric = known;
    }
    return known;
  }

  /** Returns an object's bytes. Objects with equal bytes have equal distances. */
  public byte[] encode(T object) {
    return packing.encoder().apply(object);
  }

  public T decode(byte[] bytes) {
    return packing.decoder().apply(bytes);
  }
}
