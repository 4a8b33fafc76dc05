package io.sextant.spark.internal.result;

import static io.sextant.spark.internal.result.Frames.LEFT;
import static io.sextant.spark.internal.result.Frames.RIGHT;
import static org.apache.spark.sql.functions.col;

import io.sextant.cli.BadInput;
import io.sextant.cli.Request;
import io.sextant.cli.UserCodeException;
import io.sextant.cli.WrongCall;
import io.sextant.io.InputException;
import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.spark.internal.join.SpreadJoin;
import io.sextant.spark.internal.join.Tuning;
import io.sextant.spark.internal.table.FrameTable;
import io.sextant.spark.internal.table.Numbered;
import io.sextant.spark.internal.table.RowMeasure;
import io.sextant.spark.internal.table.Sides;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * One call of the data frame API. Its settings are the command line's {@code options}, so that both
 * read and refuse them alike.
 */
public record FrameCall(
    List<String> options, @Nullable Own own, Tuning tuning, Consumer<String> notes) {

  /**
   * A metric that no option names.
   *
   * @param ofRows if not null, it takes the place of {@code metric} once the rows have been read
   */
  public record Own(Metric<?> metric, DataType<?> type, @Nullable RowMeasure<?> ofRows) {}

  /** The sides of a join, and the rows that their items stand for. */
  private record Read(Sides<?> sides, Numbered left, Numbered right) {}

  public Dataset<Row> pairs(Dataset<?> left, @Nullable Dataset<?> right) {
    return join(
        left,
        right,
        read -> {
          Shown shown =
              new Shown().rows(read.left, LEFT, "left_").rows(read.right, RIGHT, "right_");
          return shown.distance(read).of(Frames.pairs(read.sides, tuning, read.left, read.right));
        });
  }

  public long count(Dataset<?> left, @Nullable Dataset<?> right) {
    return join(left, right, read -> read.sides.join(tuning, SpreadJoin::count));
  }

  public Dataset<Row> search(Dataset<?> data, Dataset<?> queries) {
    return search(
        data,
        queries,
        read ->
            new Shown()
                .rows(read.left, LEFT, "query_")
                .rows(read.right, RIGHT, "match_")
                .add("rank", col("rank"))
                .distance(read)
                .of(Frames.ranked(read.sides, tuning, read.left, read.right)));
  }

  public Dataset<Row> counts(Dataset<?> data, Dataset<?> queries) {
    return search(
        data,
        queries,
        read ->
            new Shown()
                .rows(read.left, LEFT, "query_")
                .add("count", col("count"))
                .of(Frames.counts(read.sides, tuning, read.left)));
  }

  public Dataset<Row> components(Dataset<?> rows) {
    return run(
        List.of("cluster", "--rule=components"),
        List.of("the rows"),
        List.of(rows),
        read ->
            new Shown()
                .rows(read.left, LEFT, "")
                .add("cluster", col("cluster"))
                .add("size", col("size"))
                .add("is_representative", col("representative").equalTo(col("left")))
                .of(Frames.members(read.sides, tuning, read.left)));
  }

  private <R> R join(Dataset<?> left, @Nullable Dataset<?> right, Function<Read, R> ending) {
    return right == null
        ? run(List.of("join"), List.of("the rows"), List.of(left), ending)
        : run(
            List.of("join"),
            List.of("the left rows", "the right rows"),
            List.of(left, right),
            ending);
  }

  private <R> R search(Dataset<?> data, Dataset<?> queries, Function<Read, R> ending) {
    return run(
        List.of("search"), List.of("the data", "the queries"), List.of(data, queries), ending);
  }

  private <R> R run(
      List<String> command, List<String> names, List<Dataset<?>> frames, Function<Read, R> ending) {
    try {
      List<String> args =
          Stream.of(command.subList(1, command.size()), names, options)
              .flatMap(List::stream)
              .toList();
      Request request =
          new Request(Request.parse(Request.parserOf(command.getFirst()), args).commandSpec());
      return ending.apply(read(request, names, frames));
    } catch (InputException | WrongCall | BadInput | UserCodeException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    } catch (UncheckedIOException e) {
      throw e.getCause() instanceof InputException bad
          ? new IllegalArgumentException(bad.getMessage(), bad)
          : e;
    }
  }

  private Read read(Request request, List<String> names, List<Dataset<?>> frames)
      throws InputException {
    RowMeasure<?> ofRows = own == null ? null : own.ofRows;
    if (own != null) {
      request.use(own.metric, own.type);
    }
    List<FrameTable> tables = new ArrayList<>();
    for (Dataset<?> frame : frames) {
      tables.add(new FrameTable(names.get(tables.size()), Numbered.of(frame), ofRows != null));
    }
    FrameTable first = tables.getFirst();
    FrameTable last = tables.getLast();
    JavaSparkContext spark =
        JavaSparkContext.fromSparkContext(frames.getFirst().sparkSession().sparkContext());
    Sides<?> sides =
        new Sides.Reader(request, spark, false, notes)
            .read(request.reader(), first, tables.size() > 1 ? last : null);
    if (ofRows != null) {
      sides = sides.under(ofRows.of(commonSchema(first, last)));
    }
    return request.isSearch()
        ? new Read(sides, last.rows(), first.rows())
        : new Read(sides, first.rows(), last.rows());
  }

  private static StructType commonSchema(FrameTable first, FrameTable second) {
    StructType one = first.comparedSchema();
    StructType other = second.comparedSchema();
    WrongCall.check(
        org.apache.spark.sql.types.DataType.equalsStructurally(one, other, true),
        ("the compared columns must have the same types on both sides, but are " + one.sql())
            + (" and " + other.sql() + "; cast them"));
    return one;
  }

  /** The columns of a result, and their names. */
  private static final class Shown {
    private final List<Column> columns = new ArrayList<>();
    private final List<String> names = new ArrayList<>();

    Shown rows(Numbered rows, String side, String prefix) {
      columns.addAll(rows.columns(side));
      rows.names().forEach(name -> names.add(prefix + name));
      return this;
    }

    /** Adds a column of ours, for which any of the user's by that name makes way. */
    Shown add(String name, Column column) {
      for (int i = 0; i < names.size(); i++) {
        if (names.get(i).equalsIgnoreCase(name)) {
          String kept = "kept_" + names.get(i);
          while (names.stream().anyMatch(kept::equalsIgnoreCase)) {
            kept = "kept_" + kept;
          }
          names.set(i, kept);
        }
      }
      columns.add(column);
      names.add(name);
      return this;
    }

    Shown distance(Read read) {
      add("distance", col("distance"));
      Frames.similarity(read.sides).forEach(column -> add("similarity", column));
      return this;
    }

    Dataset<Row> of(Dataset<Row> frame) {
      return Frames.named(frame, columns, names);
    }
  }
}
