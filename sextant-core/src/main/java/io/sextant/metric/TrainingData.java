package io.sextant.metric;

import java.io.Serializable;
import java.util.Collection;

/**
 * The objects that a metric is {@linkplain MetricSpec#fittedTo(DataType, TrainingData) fitted} to.
 * They may lie on other machines, since a fit sees only the first of them and summaries.
 */
public interface TrainingData<T> {
  /** Adds one object to a summary. It can be sent to where the objects lie. */
  interface Step<S, T> extends Serializable {
    /** Changes {@code summary}, and leaves {@code object} as it is. */
    void add(S summary, T object);
  }

  /** Returns the number of objects. */
  long size();

  /** Returns the first object. It is called only if there is one. */
  T first();

  /**
   * Returns {@code summary}, or a copy of it, after a step for each object. The steps must run one
   * after another in the objects' order, because rounding depends on it.
   */
  <S extends Serializable> S fold(S summary, Step<S, T> step);

  /** Returns objects that are in memory. A fault in one is reported with its position. */
  static <T> TrainingData<T> of(Collection<? extends T> objects) {
    return new TrainingData<>() {
      @Override
      public long size() {
        return objects.size();
      }

      @Override
      public T first() {
        return objects.iterator().next();
      }

      @Override
      public <S extends Serializable> S fold(S summary, Step<S, T> step) {
        int position = 0;
        try {
          for (T object : objects) {
            step.add(summary, object);
            position++;
          }
        } catch (InvalidObjectException fault) {
          throw fault.at("item", position);
        }
        return summary;
      }
    };
  }
}
