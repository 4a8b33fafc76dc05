package io.sextant.spark.internal.table;

import static org.apache.spark.sql.functions.struct;

import io.sextant.io.ColumnBatch;
import io.sextant.io.ColumnType;
import io.sextant.io.Dataset;
import io.sextant.io.Header;
import io.sextant.io.InputException;
import io.sextant.io.RecordStream;
import io.sextant.io.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/** A data frame, whose columns are taken as those of a Parquet file are. */
public final class FrameTable implements DistributedTable {
  private record Leaf(String name, Column column, DataType type, SparkCells values) {}

  private final String name;
  private final List<String> index;
  private final boolean asRows;
  private final List<Leaf> leaves = new ArrayList<>();
  private NumberedRows rows;
  private List<Integer> compared = List.of();
  private int[] used = {};
  private boolean isMatrix;

  /**
   * Takes the columns of {@code rows}, where each field of a struct is one.
   *
   * @param index the columns that pandas saved its index in
   * @param asRows whether a struct stays whole, and an object is the row of its compared cells, for
   *     a user's function to read
   */
  public FrameTable(String name, NumberedRows rows, List<String> index, boolean asRows) {
    this.index = index;
    this.name = name;
    this.rows = rows;
    this.asRows = asRows;
    StructField[] fields = rows.rows().schema().fields();
    List<Column> columns = rows.columns("");
    for (int i = 0; i < columns.size(); i++) {
      addLeaves(rows.names().get(i), columns.get(i), fields[i + 1].dataType());
    }
  }

  private void addLeaves(String path, Column column, DataType type) {
    if (type instanceof StructType struct && !asRows) {
      for (StructField field : struct.fields()) {
        addLeaves(path + "." + field.name(), column.getField(field.name()), field.dataType());
      }
    } else {
      leaves.add(new Leaf(path, column, type, SparkCells.of(type)));
    }
  }

  @Override
  public String name() {
    return name;
  }

  /** Returns the rows, with the numbers that their items have. */
  public NumberedRows rows() {
    return rows;
  }

  /** Returns the names and types of the compared columns, once the table has been sampled. */
  public StructType comparedSchema() {
    StructType schema = new StructType();
    for (int column : compared) {
      schema = schema.add(leaves.get(column).name, leaves.get(column).type);
    }
    return schema.asNullable();
  }

  /** The schema shows all that a sample must, so a row of nulls serves and no job is run. */
  @Override
  public Dataset<?> sample(SplitReader reader) throws InputException {
    ColumnBatch nulls = FrameSplits.rowOf(headings(), new Object[leaves.size()]);
    RecordStream batches = reader.open(Source.of(name, List.of(nulls)), _ -> {});
    used = batches.usedColumns().stream().toArray();
    compared = batches.comparedColumns();
    isMatrix = batches.isMatrix();
    return batches.sample();
  }

  @Override
  public JavaRDD<PackedBatch> read(SplitParser<?> parser) {
    rows = isMatrix ? rows.inOneSplit() : rows;
    List<Column> selected = new ArrayList<>(List.of(NumberedRows.number("")));
    List<FrameSplits.Cell> cells = new ArrayList<>();
    for (int column : used) {
      Leaf leaf = leaves.get(column);
      selected.add(leaf.values.prepare(leaf.column, leaf.type));
      cells.add(new FrameSplits.Cell(column, leaf.values, leaf.type));
    }
    if (asRows) {
      selected.add(struct(compared.stream().map(c -> leaves.get(c).column).toArray(Column[]::new)));
    }
    org.apache.spark.sql.Dataset<Row> narrow = rows.rows().select(selected.toArray(Column[]::new));
    FrameSplits.RowLayout layout =
        new FrameSplits.RowLayout(name, headings(), cells, asRows ? comparedSchema() : null);
    return narrow
        .queryExecution()
        .toRdd()
        .toJavaRDD()
        .mapPartitions(part -> parser.parse(new FrameSplits(layout, parser.reader(), part)));
  }

  @Override
  public String locate(String message, long before) {
    Matcher row = Pattern.compile("^(" + Pattern.quote(name) + ", row )(\\d+)").matcher(message);
    return row.replaceFirst(found ->
        Matcher.quoteReplacement(found.group(1)) + (before + Long.parseLong(found.group(2))));
  }

  /** Rows are read as text, which any value can be, only to find the keys and the empty ones. */
  private List<FrameSplits.Heading> headings() {
    return leaves.stream()
        .map(leaf ->
            new FrameSplits.Heading(
                leaf.name,
                asRows ? String.class : leaf.values.javaClass,
                asRows ? ColumnType.TEXT : typeOf(leaf),
                bitsOf(leaf.type),
                index.contains(leaf.name)))
        .toList();
  }

  private static ColumnType typeOf(Leaf leaf) {
    return switch (leaf.type) {
      case BooleanType _ -> ColumnType.of(Header.Type.BOOLEAN);
      case DateType _ -> ColumnType.of(Header.Type.DATE);
      case TimestampNTZType _ -> ColumnType.of(Header.Type.TIMESTAMP);
      case TimestampType _ -> ColumnType.of(Header.Type.INSTANT);
      case DecimalType decimal ->
          new ColumnType(Header.Type.DECIMAL, decimal.precision(), decimal.scale());
      default -> ColumnType.of(leaf.values.javaClass);
    };
  }

  private static int bitsOf(DataType type) {
    return switch (type) {
      case ArrayType list -> bitsOf(list.elementType());
      case BooleanType _ -> 1;
      case ByteType _, ShortType _, IntegerType _ -> Byte.SIZE * type.defaultSize();
      default -> Long.SIZE;
    };
  }
}
