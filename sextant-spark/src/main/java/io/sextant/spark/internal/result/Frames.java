package io.sextant.spark.internal.result;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.inline;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.udf;

import io.sextant.metric.Similarity;
import io.sextant.spark.internal.group.Components;
import io.sextant.spark.internal.group.Member;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.join.SpreadJoin;
import io.sextant.spark.internal.join.Tuning;
import io.sextant.spark.internal.table.NumberedRows;
import io.sextant.spark.internal.table.ParsedSides;
import io.sextant.table.spec.JoinKind;
import io.sextant.table.spec.Setting;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Runs a join, and puts the rows' columns back beside their numbers. A caller {@linkplain #named
 * picks and names} the columns that it shows.
 */
public final class Frames {
  /** The prefix of the left rows' columns, or of the only rows'. */
  public static final String LEFT = "l_";

  /** The prefix of the right rows' columns. */
  public static final String RIGHT = "r_";

  private static final long NO_ROW = -1;

  private Frames() {}

  /**
   * Returns each pair's left and right rows, and its {@code distance}. Where the settings ask for
   * unmatched left rows, those have nulls in all but their own columns.
   */
  public static Dataset<Row> pairs(
      ParsedSides<?> sides, Tuning tuning, NumberedRows left, NumberedRows right) {
    if (how(sides) == JoinKind.INNER) {
      return joinRows(links(sides, tuning, left), left, right);
    }
    Dataset<Row> links = links(sides, tuning, left);
    if (sides.left().equals(sides.right()) && !sides.request().spec().has(Setting.K)) {
      // A pair comes only under its earlier row. A link to no row shows that the later one is
      // matched.
      Column both =
          array(
              struct(col("left"), col("right"), col("distance")),
              struct(col("right").as("left"), lit(NO_ROW).as("right"), col("distance")));
      links = links.select(inline(both));
    }
    Column unmatched = col("left").isNull();
    return left.as(LEFT)
        .join(links, col("left").equalTo(NumberedRows.number(LEFT)), "left")
        .where(
            how(sides) == JoinKind.ANTI ? unmatched : unmatched.or(col("right").notEqual(NO_ROW)))
        .join(right.as(RIGHT), col("right").equalTo(NumberedRows.number(RIGHT)), "left");
  }

  /** Returns which rows the join is to give. */
  public static JoinKind how(ParsedSides<?> sides) {
    return sides.request().spec().get(Setting.HOW).orElse(JoinKind.INNER);
  }

  /** Returns the number of rows that {@link #pairs} has. */
  public static long count(ParsedSides<?> sides, Tuning tuning, Supplier<NumberedRows> left) {
    if (how(sides) == JoinKind.INNER) {
      return sides.join(tuning, SpreadJoin::count);
    }
    // No right cell is read, so any rows serve for that side.
    NumberedRows rows = left.get();
    return pairs(sides, tuning, rows, rows).count();
  }

  /** As {@link #pairs}, with each one's {@code rank} among those of its left row. */
  public static Dataset<Row> ranked(
      ParsedSides<?> sides, Tuning tuning, NumberedRows left, NumberedRows right) {
    Column rank = row_number().over(Window.partitionBy("left").orderBy("distance", "right"));
    return joinRows(links(sides, tuning, left).withColumn("rank", rank.cast("long")), left, right);
  }

  private static Dataset<Row> joinRows(Dataset<Row> links, NumberedRows left, NumberedRows right) {
    return links
        .join(left.as(LEFT), col("left").equalTo(NumberedRows.number(LEFT)))
        .join(right.as(RIGHT), col("right").equalTo(NumberedRows.number(RIGHT)));
  }

  /** Returns every left row, and the {@code count} of its pairs. */
  public static Dataset<Row> counts(ParsedSides<?> sides, Tuning tuning, NumberedRows left) {
    Dataset<Row> counts = links(sides, tuning, left).groupBy("left").count();
    return left.as(LEFT)
        .join(counts, col("left").equalTo(NumberedRows.number(LEFT)), "left")
        .withColumn("count", coalesce(col("count"), lit(0L)));
  }

  /** Returns every row, and the fields of its {@link Member}, as {@code prefer} leaves them. */
  public static <T> Dataset<Row> members(ParsedSides<T> sides, Tuning tuning, NumberedRows rows) {
    JavaRDD<Member> members =
        Components.of(
            sides.left().records(), sides.join(tuning, SpreadJoin::forest), sides.measure());
    JavaRDD<Row> cells =
        members.map(m ->
            RowFactory.create(m.number(), m.cluster(), m.representative(), m.size(), m.distance()));
    Dataset<Row> frame = frame(rows, cells, "left", "cluster", "representative", "size");
    return sides
        .request()
        .spec()
        .get(Setting.PREFER)
        .map(prefer -> PreferredMembers.of(sides, prefer, members, frame))
        .orElse(frame)
        .join(rows.as(LEFT), col("left").equalTo(NumberedRows.number(LEFT)));
  }

  /** Returns the column of similarities, if the metric has them. */
  public static List<Column> similarity(ParsedSides<?> sides) {
    Similarity.Scale scale = sides.similarityScale();
    UDF1<@Nullable Double, @Nullable Double> of =
        distance -> distance == null ? null : scale.similarity(distance);
    return sides.hasSimilarity()
        ? List.of(udf(of, DataTypes.DoubleType).apply(col("distance")))
        : List.of();
  }

  /** Returns {@code columns} under {@code names}. */
  public static Dataset<Row> named(Dataset<Row> frame, List<Column> columns, List<String> names) {
    return frame.select(columns.toArray(Column[]::new)).toDF(names.toArray(String[]::new));
  }

  private static Dataset<Row> links(ParsedSides<?> sides, Tuning tuning, NumberedRows any) {
    JavaRDD<Link> links = sides.join(tuning, SpreadJoin::pairs);
    return frame(
        any, links.map(l -> RowFactory.create(l.left(), l.right(), l.distance())), "left", "right");
  }

  /** Makes a frame, in the session of {@code any}, of some whole numbers and then a distance. */
  private static Dataset<Row> frame(NumberedRows any, JavaRDD<Row> rows, String... wholeNumbers) {
    StructType schema = new StructType();
    for (String name : wholeNumbers) {
      schema = schema.add(name, DataTypes.LongType, false);
    }
    return any.rows()
        .sparkSession()
        .createDataFrame(rows, schema.add("distance", DataTypes.DoubleType, false));
  }
}
