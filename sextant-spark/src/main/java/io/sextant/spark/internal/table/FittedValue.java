package io.sextant.spark.internal.table;

import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import io.sextant.spark.internal.measure.Packing;
import java.util.List;

/**
 * Gives what a metric is fitted to, from an object's bytes: the object, or one of its fields.
 *
 * @param wanted text, or vectors of doubles
 */
record FittedValue<T, P>(Packing<T> packing, DataType<T> type, int field, DataType<P> wanted)
    implements Packing.Converter<byte[], P> {
  @Override
  @SuppressWarnings("unchecked") // The metric has been checked to measure the object or the field.
  public P apply(byte[] bytes) {
    T object = packing.decoder().apply(bytes);
    if (object instanceof List<?> fields) {
      return (P) fields.get(field);
    }
    return (P) (type instanceof VectorType<T> vectors ? vectors.toDoubles(object) : object);
  }

  /** Returns false for a record whose field is empty. */
  boolean isIn(byte[] bytes) {
    return type != DataType.FIELDS || !"".equals(apply(bytes));
  }
}
