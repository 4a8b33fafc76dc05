package io.sextant.spark.internal.table;

import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.spark.internal.measure.Packing;
import io.sextant.spark.internal.measure.PortableMetric;
import io.sextant.spark.internal.measure.SerializedMetric;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/**
 * A metric of a user's own objects, and the function that makes one of a row. The rows travel, in
 * Spark's compact form, so the objects need no serial form.
 */
public record RowMeasure<T>(Metric<T> metric, MapFunction<Row, T> maker) {
  /** Returns the measure of rows that have {@code schema}. */
  @SuppressWarnings("serial") // The encoder exposes only what it is given.
  public PortableMetric<?> of(StructType schema) {
    RowDecoder<T> making = new RowDecoder<>(schema, SerializedMetric.of(maker));
    return PortableMetric.of(new OfMade<>(metric), new Packing<Made<T>>(Made::row, making));
  }

  @SuppressWarnings("ArrayRecordComponent") // Compared by content, and never changed.
  private record Made<T>(byte[] row, T object) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Made<?> that && Arrays.equals(row, that.row);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(row);
    }

    @Override
    public String toString() {
      return String.valueOf(object);
    }
  }

  private static final class RowDecoder<T> implements Packing.Converter<byte[], Made<T>> {
    private static final long serialVersionUID = 1;

    private final StructType schema;
    private final SerializedMetric<MapFunction<Row, T>> parcel;
    private transient @Nullable MapFunction<Row, T> function;
    private transient @Nullable Function1<Object, Object> toRow;

    RowDecoder(StructType schema, SerializedMetric<MapFunction<Row, T>> parcel) {
      this.schema = schema;
      this.parcel = parcel;
    }

    /** A broadcast may share one copy among tasks, which Spark's own functions never are. */
    @Override
    public synchronized Made<T> apply(byte[] bytes) {
      if (function == null || toRow == null) {
        function = parcel.open();
        toRow = CatalystTypeConverters.createToScalaConverter(schema);
      }
      UnsafeRow stored = new UnsafeRow(schema.length());
      stored.pointTo(bytes, bytes.length);
      Row row = (Row) toRow.apply(stored);
      try {
        return new Made<>(bytes, Objects.requireNonNull(function.call(row), "it gave null"));
      } catch (Exception e) {
        throw new IllegalArgumentException("no object could be made of " + row + ": " + e, e);
      }
    }
  }

  private record OfMade<T>(Metric<T> metric) implements Metric<Made<T>>, Serializable {
    @Override
    public double distance(Made<T> a, Made<T> b) {
      return metric.distance(a.object, b.object);
    }

    @Override
    public double distance(Made<T> a, Made<T> b, double limit) {
      return metric.distance(a.object, b.object, limit);
    }

    @Override
    public Set<Fact> facts() {
      return metric.facts();
    }

    @Override
    public Optional<ToDoubleBiFunction<Made<T>, Made<T>>> lowerBound() {
      return metric.lowerBound().map(bound -> (a, b) -> bound.applyAsDouble(a.object, b.object));
    }
  }
}
