package io.sextant.spark.internal.table;

import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import io.sextant.spark.internal.measure.Packing;
import java.util.List;

/** Gives the numbers of an object's bytes: those of a vector, or of one of a record's fields. */
record VectorOf<T>(Packing<T> packing, DataType<T> type, int field)
    implements Packing.Converter<byte[], double[]> {
  @Override
  public double[] apply(byte[] bytes) {
    T object = packing.decoder().apply(bytes);
    return object instanceof List<?> fields
        ? (double[]) fields.get(field)
        : ((VectorType<T>) type).toDoubles(object);
  }
}
