package io.sextant.spark.internal.job;

import static io.sextant.spark.internal.result.Frames.LEFT;
import static io.sextant.spark.internal.result.Frames.RIGHT;
import static org.apache.spark.sql.functions.col;

import io.sextant.spark.internal.join.Tuning;
import io.sextant.spark.internal.result.Frames;
import io.sextant.spark.internal.table.NumberedRows;
import io.sextant.spark.internal.table.ParsedSides;
import io.sextant.spark.internal.table.ParsedTable;
import io.sextant.table.internal.ResultColumns;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The command line's tables, with its columns and its order of rows. */
record Results(SparkSession session, ParsedSides<?> sides, Tuning tuning) {
  /** Says how many records have the id of another, as the command line does. */
  void noteRepeatedIds() {
    for (ParsedTable side : new LinkedHashSet<>(List.of(sides.left(), sides.right()))) {
      if (side.sample().hasIds()) {
        NumberedRows labels = side.labels(session);
        Dataset<Row> ids = labels.rows().select(labels.columns("").getFirst());
        long repeats = ids.count() - ids.distinct().count();
        if (repeats > 0) {
          String count = repeats + (repeats == 1 ? " record has" : " records have");
          String note = side.sample().name() + ": an id repeats; " + count;
          sides
              .request()
              .note(note + " the id of an earlier one, so results cannot tell them apart");
        }
      }
    }
  }

  /** Returns the table of a join or, if {@code ranked}, of a search. */
  Dataset<Row> pairs(boolean ranked) {
    NumberedRows left = sides.left().labels(session);
    NumberedRows right = sides.right().labels(session);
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
    ResultColumns.Pairing shown =
        new ResultColumns.Pairing(
            sides.left().sample(), sides.right().sample(), ranked, sides.similarityScale());
    return Frames.named(pairs.orderBy("left", "distance", "right"), columns, shown.names());
  }

  /** Returns the table of {@code search --count}. */
  Dataset<Row> counts() {
    NumberedRows queries = sides.left().labels(session);
    return Frames.named(
        Frames.counts(sides, tuning, queries).orderBy(NumberedRows.number(LEFT)),
        List.of(queries.columns(LEFT).getFirst(), col("count")),
        ResultColumns.counts(0, _ -> "", _ -> 0).names());
  }

  /** Returns the table of {@code cluster}. */
  Dataset<Row> clusters() {
    NumberedRows labels = sides.left().labels(session);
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
            .join(labels.as(RIGHT), col("representative").equalTo(NumberedRows.number(RIGHT)));
    return Frames.named(
        members.orderBy("left"),
        columns,
        ResultColumns.clusters(
                sides.left().sample(), sides.hasSimilarity(), new ResultColumns.Memberships(0))
            .names());
  }
}
