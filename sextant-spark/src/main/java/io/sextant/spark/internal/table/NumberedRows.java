package io.sextant.spark.internal.table;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.monotonically_increasing_id;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Rows whose first column is a number that rises in the input's order, and never changes. The
 * columns go by position, since users' names may repeat, clash with ours, or hold dots.
 *
 * @param names what the user calls the other columns
 */
public record NumberedRows(Dataset<Row> rows, List<String> names) {
  /** Makes the names in {@code rows} those of {@link #as} with an empty prefix. */
  public NumberedRows {
    rows = rows.toDF(positional("", names.size()));
  }

  /**
   * Numbers any data frame. A second computation might give other rows, or another order, so the
   * first is kept and the lineage is cut.
   */
  public static NumberedRows of(Dataset<?> frame) {
    Dataset<Row> rows = frame.toDF().select(monotonically_increasing_id(), col("*"));
    boolean reliable = frame.sparkSession().sparkContext().getCheckpointDir().isDefined();
    return new NumberedRows(
        reliable ? rows.checkpoint() : rows.localCheckpoint(false), List.of(frame.columns()));
  }

  /** Returns the name of the column of numbers under {@link #as}. */
  public static Column number(String prefix) {
    return col(prefix + "number");
  }

  /** Returns the rows under names that start with {@code prefix}, to be joined with others. */
  public Dataset<Row> as(String prefix) {
    return rows.toDF(positional(prefix, names.size()));
  }

  /** Returns the user's columns under {@link #as}. */
  public List<Column> columns(String prefix) {
    return Stream.of(positional(prefix, names.size())).skip(1).map(name -> col(name)).toList();
  }

  /** Returns the same rows as one split. */
  NumberedRows inOneSplit() {
    Dataset<Row> sorted = rows.repartition(1).sortWithinPartitions(number(""));
    return new NumberedRows(sorted.withColumn("number", monotonically_increasing_id()), names);
  }

  private static String[] positional(String prefix, int columns) {
    return IntStream.rangeClosed(0, columns)
        .mapToObj(column -> prefix + (column == 0 ? "number" : "c" + column))
        .toArray(String[]::new);
  }
}
