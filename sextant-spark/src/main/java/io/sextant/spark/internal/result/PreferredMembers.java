package io.sextant.spark.internal.result;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.when;

import io.sextant.io.internal.record.CellOrder;
import io.sextant.io.internal.record.CellOrder.Census;
import io.sextant.spark.internal.group.Member;
import io.sextant.spark.internal.measure.PortableMetric;
import io.sextant.spark.internal.table.BadTableException;
import io.sextant.spark.internal.table.ParsedSides;
import io.sextant.spark.internal.table.PreferredCell;
import io.sextant.table.spec.Prefer;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Hands each component over to the row that {@code prefer} picks. The driver holds no rows. */
@SuppressWarnings("serial") // Spark sends its lambdas only to its own executors.
final class PreferredMembers {
  /** A row and its cell, which may be empty. */
  private record Candidate(long number, String value) implements Serializable {}

  private PreferredMembers() {}

  /**
   * Returns {@code frame}, which holds the {@code members}, with the preferred representatives, the
   * distances from them, and the clusters numbered in their order.
   */
  static Dataset<Row> of(
      ParsedSides<?> sides, Prefer prefer, JavaRDD<Member> members, Dataset<Row> frame) {
    JavaRDD<PreferredCell> cells = sides.left().preferred();
    Census census =
        cells.map(PreferredCell::value).distinct().map(Census::of).fold(Census.NONE, Census::plus);
    if (census.values() == 0) {
      if (!sides.left().items().isEmpty()) {
        sides.request().note(sides.left().sample().name() + Prefer.NO_VALUES);
      }
      return frame;
    }
    Better better = new Better(census, prefer.least());
    List<PreferredCell> misfit =
        cells
            .filter(cell -> better.order().key(cell.value()) == null)
            .mapToPair(cell -> new Tuple2<>(0, cell))
            .reduceByKey((a, b) -> a.number() < b.number() ? a : b, 1)
            .values()
            .collect();
    if (!misfit.isEmpty()) {
      throw new BadTableException(
          sides.left().placeOf(misfit.getFirst()),
          better.order().refusal(misfit.getFirst().value()));
    }
    JavaRDD<Row> chosen =
        members
            .mapToPair(member -> new Tuple2<>(member.number(), member.cluster()))
            .leftOuterJoin(cells.mapToPair(cell -> new Tuple2<>(cell.number(), cell.value())))
            .mapToPair(row ->
                new Tuple2<>(row._2()._1(), new Candidate(row._1(), row._2()._2().orElse(""))))
            .reduceByKey(better)
            .mapToPair(best -> new Tuple2<>(best._2().number(), best._1()))
            .sortByKey()
            .zipWithIndex()
            .map(best -> RowFactory.create(best._1()._2(), best._1()._1(), best._2()));
    StructType schema = new StructType();
    for (String name : List.of("component", "representative", "cluster")) {
      schema = schema.add(name, DataTypes.LongType, false);
    }
    // A join of data frames spills to disk, so no task holds a whole component in memory.
    Dataset<Row> rows =
        frame
            .select(col("left"), col("size"), col("cluster").as("component"))
            .join(frame.sparkSession().createDataFrame(chosen, schema), "component");
    rows = FieldColumns.withObjects(rows, col("representative"), sides.left(), "from");
    rows = FieldColumns.withObjects(rows, col("left"), sides.left(), "to");
    Column other = when(col("left").notEqual(col("representative")), col("to"));
    Column distance =
        udf(new Distance<>(sides.measure()), DataTypes.DoubleType).apply(col("from"), other);
    return rows.withColumn("distance", distance)
        .select("left", "cluster", "representative", "size", "distance");
  }

  /** Measures a row from its representative. A representative itself comes as null. */
  private record Distance<T>(PortableMetric<T> measure)
      implements UDF2<byte @Nullable [], byte @Nullable [], Double> {
    @Override
    public Double call(byte @Nullable [] from, byte @Nullable [] to) {
      return from == null || to == null
          ? 0
          : measure.metric().distance(measure.decode(from), measure.decode(to));
    }
  }

  /** Picks one of two rows. An empty cell comes last, and the earlier row wins a tie. */
  private static final class Better implements Function2<Candidate, Candidate, Candidate> {
    private final Census census;
    private final boolean least;
    private transient @Nullable CellOrder order;

    Better(Census census, boolean least) {
      this.census = census;
      this.least = least;
    }

    CellOrder order() {
      if (order == null) {
        order = new CellOrder(census);
      }
      return order;
    }

    @Override
    public Candidate call(Candidate a, Candidate b) {
      int lead;
      if (a.value.isEmpty() || b.value.isEmpty()) {
        lead = Boolean.compare(b.value.isEmpty(), a.value.isEmpty());
      } else {
        lead = least ? key(b).compareTo(key(a)) : key(a).compareTo(key(b));
      }
      return lead > 0 || (lead == 0 && a.number < b.number) ? a : b;
    }

    private Comparable<Object> key(Candidate row) {
      return Objects.requireNonNull(order().key(row.value));
    }
  }
}
