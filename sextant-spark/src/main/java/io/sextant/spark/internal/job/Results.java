package io.sextant.spark.internal.job;

import static io.sextant.spark.internal.result.Frames.LEFT;
import static io.sextant.spark.internal.result.Frames.RIGHT;
import static org.apache.spark.sql.functions.col;

import io.sextant.cli.Request;
import io.sextant.spark.internal.join.Tuning;
import io.sextant.spark.internal.result.Frames;
import io.sextant.spark.internal.table.Numbered;
import io.sextant.spark.internal.table.Sides;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The command line's tables, with its columns and its order of rows. */
record Results(SparkSession session, Sides<?> sides, Tuning tuning) {
  /** Returns the table of a join or, if {@code ranked}, of a search. */
  Dataset<Row> pairs(boolean ranked) {
    Numbered left = sides.left().labels(session);
    Numbered right = sides.right().labels(session);
    List<Column> leftCells = new ArrayList<>(left.columns(LEFT));
    List<Column> rightCells = new ArrayList<>(right.columns(RIGHT));
    List<Column> columns =
        new ArrayList<>(List.of(leftCells.removeFirst(), rightCells.removeFirst()));
    columns.addAll(ranked ? List.of(col("rank"), col("distance")) : List.of(col("distance")));
    columns.addAll(Frames.similarity(sides));
    if (sides.right().sample().isText()) {
      columns.addAll(List.of(leftCells.removeFirst(), rightCells.removeFirst()));
    }
    columns.addAll(leftCells);
    columns.addAll(rightCells);
    Dataset<Row> pairs =
        ranked
            ? Frames.ranked(sides, tuning, left, right)
            : Frames.pairs(sides, tuning, left, right);
    return Frames.named(
        pairs.orderBy("left", "distance", "right"),
        columns,
        Request.pairColumns(
            sides.left().sample(), sides.right().sample(), ranked, sides.hasSimilarity()));
  }

  /** Returns the table of {@code search --count}. */
  Dataset<Row> counts() {
    Numbered queries = sides.left().labels(session);
    return Frames.named(
        Frames.counts(sides, tuning, queries).orderBy(Numbered.number(LEFT)),
        List.of(queries.columns(LEFT).getFirst(), col("count")),
        List.of("query_id", "count"));
  }

  /** Returns the table of {@code cluster}. */
  Dataset<Row> clusters() {
    Numbered labels = sides.left().labels(session);
    List<Column> cells = new ArrayList<>(labels.columns(LEFT));
    Column representative = labels.columns(RIGHT).getFirst();
    List<Column> columns =
        new ArrayList<>(
            List.of(
                cells.removeFirst(), col("cluster"), representative, col("distance"), col("size")));
    columns.addAll(Frames.similarity(sides));
    columns.addAll(cells);
    Dataset<Row> members =
        Frames.members(sides, tuning, labels)
            .join(labels.as(RIGHT), col("representative").equalTo(Numbered.number(RIGHT)));
    return Frames.named(
        members.orderBy("left"),
        columns,
        Request.clusterColumns(sides.left().sample(), sides.hasSimilarity()));
  }
}
