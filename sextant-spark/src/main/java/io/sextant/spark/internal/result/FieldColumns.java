package io.sextant.spark.internal.result;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import io.sextant.spark.internal.measure.PortableMetric;
import io.sextant.spark.internal.table.ParsedSides;
import io.sextant.spark.internal.table.ParsedTable;
import io.sextant.table.internal.FieldDistances;
import io.sextant.table.internal.Request;
import io.sextant.table.internal.Strands;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The {@linkplain FieldDistances fields' own distances} and the strand, measured where the result's
 * rows lie.
 */
public record FieldColumns(ParsedSides<?> sides) {
  private static final String FROM = "from_object";
  private static final String TO = "to_object";

  /** Returns the names of the columns, which follow those that are {@code taken}. */
  public List<String> names(List<String> taken) {
    List<String> all = new ArrayList<>(taken);
    for (String name : sides.request().metric().distanceNames()) {
      all.add(FieldDistances.freeName(name, all));
    }
    return all.subList(taken.size(), all.size());
  }

  /**
   * Adds what the {@link #columns} need to rows that have a left and a right number. Where either
   * is null, so are the columns.
   */
  public Dataset<Row> withObjects(Dataset<Row> rows, Column left, Column right) {
    return sides.request().metric().distanceNames().isEmpty() && !hasStrand()
        ? rows
        : withObjects(withObjects(rows, left, sides.left(), FROM), right, sides.right(), TO);
  }

  /** Adds, as the column {@code name}, the bytes of the object that has each row's number. */
  static Dataset<Row> withObjects(Dataset<Row> rows, Column number, ParsedTable side, String name) {
    StructType schema =
        new StructType().add(name + "_number", DataTypes.LongType).add(name, DataTypes.BinaryType);
    Dataset<Row> objects =
        rows.sparkSession()
            .createDataFrame(
                side.items().map(item -> RowFactory.create(item.number(), item.object())), schema);
    return rows.join(objects, number.equalTo(col(name + "_number")), "left");
  }

  /** Returns a column for each field. */
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    for (int field = 0; field < sides.request().metric().distanceNames().size(); field++) {
      columns.add(
          udf(new Distance<>(sides.measure(), field), DataTypes.DoubleType)
              .apply(col(FROM), col(TO)));
    }
    return columns;
  }

  private boolean hasStrand() {
    Request request = sides.request();
    return request.spec().is(Setting.BOTH_STRANDS) && request.operation() != Operation.CLUSTER;
  }

  /** Returns the column of the pairs' {@link Strands}, if they have one. */
  public Optional<Column> strand() {
    return hasStrand()
        ? Optional.of(
            udf(new Strand(sides.measure()), DataTypes.StringType)
                .apply(col(FROM), col(TO), col("distance")))
        : Optional.empty();
  }

  private record Strand(PortableMetric<?> measure)
      implements UDF3<byte @Nullable [], byte @Nullable [], Double, @Nullable String> {
    @Override
    public @Nullable String call(byte @Nullable [] left, byte @Nullable [] right, Double distance) {
      return left == null || right == null
          ? null
          : Strands.of(measure.metric(), measure.decode(left), measure.decode(right), distance);
    }
  }

  private record Distance<T>(PortableMetric<T> measure, int field)
      implements UDF2<byte @Nullable [], byte @Nullable [], @Nullable Double> {
    @Override
    public @Nullable Double call(byte @Nullable [] left, byte @Nullable [] right) {
      if (left == null || right == null) {
        return null;
      }
      double distance =
          FieldDistances.between(
              measure.metric(), field, measure.decode(left), measure.decode(right));
      return Double.isNaN(distance) ? null : distance;
    }
  }
}
