package io.sextant.internal.metric.sum;

import java.util.List;
import java.util.function.Function;

/** The getter of one of a row's fields. Unlike a lambda, it can be saved. */
public record Field<P>(int position) implements Function<List<Object>, P> {
  public Field {
    if (position < 0) {
      throw new IllegalArgumentException("fields count from 0, so there is no field " + position);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // The part's metric checks the class when it takes the value.
  public P apply(List<Object> fields) {
    return (P) fields.get(position);
  }
}
