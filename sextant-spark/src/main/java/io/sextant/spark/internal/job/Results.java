package io.sextant.spark.internal.job;

import static io.sextant.spark.internal.result.Frames.LEFT;
import static io.sextant.spark.internal.result.Frames.RIGHT;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.when;

import io.sextant.io.ColumnBatch;
import io.sextant.io.ColumnType;
import io.sextant.spark.internal.join.Tuning;
import io.sextant.spark.internal.result.FieldColumns;
import io.sextant.spark.internal.result.Frames;
import io.sextant.spark.internal.table.NumberedRows;
import io.sextant.spark.internal.table.ParsedSides;
import io.sextant.spark.internal.table.ParsedTable;
import io.sextant.table.internal.FieldDistances;
import io.sextant.table.internal.ResultColumns;
import io.sextant.table.internal.Strands;
import io.sextant.table.spec.JoinKind;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;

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
    if (Frames.how(sides) == JoinKind.ANTI) {
      return unmatched();
    }
    Spec spec = sides.request().spec();
    NumberedRows left = sides.left().labels(session);
    NumberedRows right = sides.right().labels(session);
    List<Column> leftCells = new ArrayList<>(left.columns(LEFT));
    List<Column> rightCells = new ArrayList<>(right.columns(RIGHT));
    List<Column> columns =
        new ArrayList<>(List.of(leftCells.removeFirst(), rightCells.removeFirst()));
    columns.addAll(ranked ? List.of(col("rank"), col("distance")) : List.of(col("distance")));
    columns.addAll(Frames.similarity(sides));
    if (sides.right().sample().isText()) {
      List<Column> texts = List.of(leftCells.removeFirst(), rightCells.removeFirst());
      columns.addAll(spec.is(Setting.NO_TEXT) ? List.of() : texts);
    }
    columns.addAll(leftCells);
    columns.addAll(rightCells);
    Dataset<Row> pairs =
        ranked
            ? Frames.ranked(sides, tuning, left, right)
            : Frames.pairs(sides, tuning, left, right);
    ResultColumns.Pairing shown =
        new ResultColumns.Pairing(
            sides.left().sample(), sides.right().sample(), ranked, sides.similarityScale(), spec);
    return withFields(
        new FieldColumns(sides)
            .withObjects(pairs, col("left"), col("right"))
            .orderBy(NumberedRows.number(LEFT), col("distance"), col("right")),
        columns,
        shown.noRows());
  }

  /** Returns the left rows that have no pair, with all their columns. */
  private Dataset<Row> unmatched() {
    UsageException.check(
        !sides.request().spec().is(Setting.NO_TEXT),
        "`how=anti` copies whole records, so it takes no `no_text`");
    NumberedRows rows =
        sides
            .left()
            .wholeRows()
            .orElseThrow(() ->
                new UsageException(
                    "`how=anti` keeps the left file's format, and the Spark job writes only Parquet; use `how=left`"));
    return Frames.named(
        Frames.pairs(sides, tuning, rows, rows).orderBy(NumberedRows.number(LEFT)),
        rows.columns(LEFT),
        rows.names());
  }

  /** Returns the table of {@code search --count}. */
  Dataset<Row> counts() {
    NumberedRows queries = sides.left().labels(session);
    return shown(
        Frames.counts(sides, tuning, queries).orderBy(NumberedRows.number(LEFT)),
        List.of(queries.columns(LEFT).getFirst(), col("count")),
        ResultColumns.counts(sides.left().sample(), _ -> 0));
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
    Spec spec = sides.request().spec();
    boolean hidesText = sides.left().sample().isText() && spec.is(Setting.NO_TEXT);
    columns.addAll(cells.subList(hidesText ? 1 : 0, cells.size()));
    Dataset<Row> members =
        Frames.members(sides, tuning, labels)
            .join(labels.as(RIGHT), col("representative").equalTo(NumberedRows.number(RIGHT)));
    Column other = when(col("left").notEqual(col("representative")), col("left"));
    return withFields(
        new FieldColumns(sides).withObjects(members, col("representative"), other).orderBy("left"),
        columns,
        ResultColumns.clusters(
            sides.left().sample(), sides.hasSimilarity(), spec, new ResultColumns.Memberships(0)));
  }

  /** As {@link #shown}, and then with the distances of a sum's fields. */
  private Dataset<Row> withFields(Dataset<Row> rows, List<Column> columns, ColumnBatch model) {
    FieldColumns fields = new FieldColumns(sides);
    fields.names(model.names()).forEach(name -> model.number(name, _ -> 0));
    columns.addAll(fields.columns());
    fields
        .strand()
        .ifPresent(strand -> {
          model.text(FieldDistances.freeName(Strands.COLUMN, model.names()), _ -> "");
          columns.add(strand);
        });
    return shown(rows, columns, model);
  }

  /** Gives the columns the names and types that they have in {@code model}. Labels come as text. */
  private static Dataset<Row> shown(Dataset<Row> rows, List<Column> columns, ColumnBatch model) {
    StructField[] fields = rows.select(columns.toArray(Column[]::new)).schema().fields();
    List<Column> typed = new ArrayList<>(columns);
    for (int i = 0; i < fields.length; i++) {
      if (fields[i].dataType() instanceof StringType
          && !model.columnType(i).equals(ColumnType.TEXT)) {
        Column cell = columns.get(i);
        typed.set(i, when(cell.notEqual(""), cell).cast(sqlType(model.columnType(i))));
      }
    }
    return Frames.named(rows, typed, model.names());
  }

  private static String sqlType(ColumnType type) {
    return switch (type.kind()) {
      case TEXT -> "string";
      case INTEGER -> "long";
      case UNSIGNED -> "decimal(20,0)";
      case NUMBER -> "double";
      case DECIMAL -> "decimal(" + type.precision() + "," + type.scale() + ")";
      case BOOLEAN -> "boolean";
      case DATE -> "date";
      case TIMESTAMP -> "timestamp_ntz";
      case INSTANT -> "timestamp_ltz";
    };
  }
}
