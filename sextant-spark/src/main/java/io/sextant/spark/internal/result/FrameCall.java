package io.sextant.spark.internal.result;

import static io.sextant.spark.internal.result.Frames.LEFT;
import static io.sextant.spark.internal.result.Frames.RIGHT;
import static org.apache.spark.sql.functions.col;

import io.sextant.cli.plugin.UserCodeException;
import io.sextant.cli.plugin.UserMetric;
import io.sextant.io.InputException;
import io.sextant.run.Execution;
import io.sextant.spark.internal.join.Tuning;
import io.sextant.spark.internal.table.BadTableException;
import io.sextant.spark.internal.table.FrameTable;
import io.sextant.spark.internal.table.NumberedRows;
import io.sextant.spark.internal.table.ParsedSides;
import io.sextant.spark.internal.table.RowMeasure;
import io.sextant.table.internal.Environment;
import io.sextant.table.internal.Request;
import io.sextant.table.internal.Strands;
import io.sextant.table.spec.CustomMetric;
import io.sextant.table.spec.JoinKind;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One call of the data frame API. */
public record FrameCall(Spec spec, @Nullable OwnMetric own, Tuning tuning, Consumer<String> notes) {

  /**
   * A metric that is given as an object.
   *
   * @param ofRows if not null, it takes the place of {@code metric} once the rows have been read
   */
  public record OwnMetric(CustomMetric<?> metric, @Nullable RowMeasure<?> ofRows) {}

  /** The sides of a join, and the rows that their items stand for. */
  private record Read(ParsedSides<?> sides, NumberedRows left, NumberedRows right) {}

  public Dataset<Row> pairs(Dataset<?> left, @Nullable Dataset<?> right) {
    return join(
        left,
        right,
        read -> {
          Dataset<Row> pairs = Frames.pairs(read.sides, tuning, read.left, read.right);
          return Frames.how(read.sides) == JoinKind.ANTI
              ? new Shown().rows(read.left, LEFT, "").of(pairs)
              : new Shown()
                  .rows(read.left, LEFT, "left_")
                  .rows(read.right, RIGHT, "right_")
                  .ofPairs(read, pairs);
        });
  }

  public long count(Dataset<?> left, @Nullable Dataset<?> right) {
    return join(left, right, read -> Frames.count(read.sides, tuning, read::left));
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
                .ofPairs(read, Frames.ranked(read.sides, tuning, read.left, read.right)));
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
        Operation.CLUSTER,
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
        ? run(Operation.JOIN, List.of("the rows"), List.of(left), ending)
        : run(
            Operation.JOIN,
            List.of("the left rows", "the right rows"),
            List.of(left, right),
            ending);
  }

  private <R> R search(Dataset<?> data, Dataset<?> queries, Function<Read, R> ending) {
    return run(
        Operation.SEARCH, List.of("the data", "the queries"), List.of(data, queries), ending);
  }

  private <R> R run(
      Operation operation, List<String> names, List<Dataset<?>> frames, Function<Read, R> ending) {
    try {
      Request.checkApplies(operation, spec);
      UsageException.check(
          own == null || !spec.has(Setting.FIELD, Setting.MATRIX),
          "a metric that is given as an object takes no `field` or `matrix`");
      Environment environment =
          new Environment(
              Execution.defaults(),
              note -> notes.accept(reword(note)),
              name -> own == null ? UserMetric.named(name) : Optional.of(own.metric));
      Request request =
          new Request(operation, own == null ? spec : spec.metric("the metric"), environment, null);
      request.requiredSearch();
      return ending.apply(read(request, names, frames));
    } catch (InputException | UsageException | BadTableException | UserCodeException e) {
      throw new IllegalArgumentException(reword(String.valueOf(e.getMessage())), e);
    }
  }

  /** Words the settings that a message names as the methods that set them. */
  public static String reword(String message) {
    return Setting.reword(
        message,
        (name, rest) -> {
          String method =
              switch (name) {
                case "k" -> "nearest";
                case "radius" -> "within";
                case "min_similarity" -> "similarAtLeast";
                case "ties" -> "withTies";
                case "as" -> "asBits";
                default -> name.replace("right_", "second_");
              };
          return Pattern.compile("_(.)")
                  .matcher(method)
                  .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT))
              + (rest.startsWith("=") ? "(" + rest.substring(1) + ")" : "()");
        });
  }

  private Read read(Request request, List<String> names, List<Dataset<?>> frames)
      throws InputException {
    RowMeasure<?> ofRows = own == null ? null : own.ofRows;
    List<FrameTable> tables = new ArrayList<>();
    for (Dataset<?> frame : frames) {
      tables.add(
          new FrameTable(
              names.get(tables.size()), NumberedRows.of(frame), List.of(), ofRows != null));
    }
    FrameTable first = tables.getFirst();
    FrameTable last = tables.getLast();
    JavaSparkContext spark =
        JavaSparkContext.fromSparkContext(frames.getFirst().sparkSession().sparkContext());
    ParsedSides<?> sides =
        new ParsedSides.SideReader(request, spark, false)
            .read(first, tables.size() > 1 ? last : null, List.of());
    if (ofRows != null) {
      sides = sides.under(ofRows.of(commonSchema(first, last)));
    }
    return request.operation() == Operation.SEARCH
        ? new Read(sides, last.rows(), first.rows())
        : new Read(sides, first.rows(), last.rows());
  }

  private static StructType commonSchema(FrameTable first, FrameTable second) {
    StructType one = first.comparedSchema();
    StructType other = second.comparedSchema();
    UsageException.check(
        org.apache.spark.sql.types.DataType.equalsStructurally(one, other, true),
        ("the compared columns must have the same types on both sides, but are " + one.sql())
            + (" and " + other.sql() + "; cast them"));
    return one;
  }

  /** The columns of a result, and their names. */
  private static final class Shown {
    private final List<Column> columns = new ArrayList<>();
    private final List<String> names = new ArrayList<>();

    Shown rows(NumberedRows rows, String side, String prefix) {
      columns.addAll(rows.columns(side));
      rows.names().forEach(name -> names.add(prefix + name));
      return this;
    }

    /** Adds a column of ours, and renames any of the user's that has its name. */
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

    /** Adds the distances, and returns the result. */
    Dataset<Row> ofPairs(Read read, Dataset<Row> pairs) {
      add("distance", col("distance"));
      Frames.similarity(read.sides).forEach(column -> add("similarity", column));
      FieldColumns fields = new FieldColumns(read.sides);
      names.addAll(fields.names(names));
      columns.addAll(fields.columns());
      fields.strand().ifPresent(strand -> add(Strands.COLUMN, strand));
      return of(fields.withObjects(pairs, col("left"), col("right")));
    }

    Dataset<Row> of(Dataset<Row> frame) {
      return Frames.named(frame, columns, names);
    }
  }
}
