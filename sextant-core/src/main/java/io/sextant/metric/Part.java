package io.sextant.metric;

import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

/**
 * One term of a {@linkplain Metrics#sum weighted sum}.
 *
 * @param weight multiplies the part's distance; above 0 and finite
 * @param getter gives an object's part. It must only read, since any thread may call it.
 * @param metric measures the parts
 * @param ifMissing see {@link #ifMissing(double)}; infinite if every object must have this part
 */
public record Part<T, P>(double weight, Function<T, P> getter, Metric<P> metric, double ifMissing)
    implements Serializable {
  /** Checks the numbers. */
  public Part {
    if (!(weight > 0 && Double.isFinite(weight))) {
      throw new IllegalArgumentException("a weight must be a number above 0, not " + weight);
    } else if (!(ifMissing >= 0)) {
      throw new IllegalArgumentException(
          "the distance of a missing part must be at least 0, not " + ifMissing);
    }
  }

  /** Creates a part that every object has. */
  public Part(double weight, Function<T, P> getter, Metric<P> metric) {
    this(weight, getter, metric, Double.POSITIVE_INFINITY);
  }

  /**
   * Returns this part for objects that may lack it, which the getter shows by null or by the empty
   * text. Where either object lacks it, the part adds its weight times {@code distance}. Objects
   * with no part in common are infinitely far apart, and no search or join pairs them.
   */
  public Part<T, P> ifMissing(double distance) {
    return new Part<>(weight, getter, metric, distance + 0.0);
  }

  /** Returns whether an object may lack this part. */
  public boolean isOptional() {
    return ifMissing < Double.POSITIVE_INFINITY;
  }

  /** Returns whether this part is optional, and {@code object} lacks it. */
  public boolean isMissingFrom(T object) {
    if (!isOptional()) {
      return false;
    }
    Object value = getter.apply(object);
    return value == null || "".equals(value);
  }

  /**
   * Returns a part that measures one of a row's {@link DataType#FIELDS}, counted from 0. A sum of
   * such parts is saved without a {@link Codec}, and under built-in metrics opens by itself.
   */
  public static <P> Part<List<Object>, P> ofField(double weight, int position, Metric<P> metric) {
    if (position < 0) {
      throw new IllegalArgumentException("fields count from 0, so there is no field " + position);
    }
    return new Part<>(weight, new FieldGetter<>(position), metric);
  }

  /** Returns the position that was given to {@link #ofField}, or -1 for any other getter. */
  public int field() {
    return getter instanceof FieldGetter<?>(int position) ? position : -1;
  }

  private record FieldGetter<P>(int position) implements Function<List<Object>, P>, Serializable {
    @Override
    @SuppressWarnings("unchecked") // The part's metric checks the class when it takes the value.
    public P apply(List<Object> fields) {
      return (P) fields.get(position);
    }
  }
}
