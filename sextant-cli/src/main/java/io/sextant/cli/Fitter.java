package io.sextant.cli;

import io.sextant.metric.Metrics;

/** Knows the data's vectors, wherever they lie. */
public interface Fitter {
  /**
   * Does what {@link Metrics#fitted} does.
   *
   * @param field which of a record's fields holds the vector, if the objects have fields
   */
  String fit(String metric, int field);
}
