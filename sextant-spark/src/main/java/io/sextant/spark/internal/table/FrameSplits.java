package io.sextant.spark.internal.table;

import io.sextant.io.ColumnBatch;
import io.sextant.io.ColumnType;
import io.sextant.io.InputException;
import io.sextant.io.RecordStream;
import io.sextant.io.Source;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Cuts a partition of a data frame into splits, wherever a number does not follow on the last. */
final class FrameSplits implements Iterator<SplitParser.Split> {
  /** What the reader knows of a column before its cells. */
  record Heading(String name, Class<?> type, ColumnType held, int storedBits, boolean isIndex)
      implements Serializable {}

  /** How to read one of the selected columns, and which of the table's it is. */
  record Cell(int column, SparkCells values, DataType type) implements Serializable {}

  /**
   * A row holds its number, then the cells, and then any struct that stands in for its object.
   *
   * @param headings of all the table's columns
   */
  record RowLayout(
      String table, List<Heading> headings, List<Cell> cells, @Nullable StructType standIn)
      implements Serializable {}

  private final RowLayout layout;
  private final SplitReader reader;
  private final Iterator<InternalRow> rows;
  private final @Nullable UnsafeProjection toBytes;

  /** The next row. Spark writes each over the last, so it is fetched only when it is asked for. */
  private @Nullable InternalRow ahead;

  FrameSplits(RowLayout layout, SplitReader reader, Iterator<InternalRow> rows) {
    this.layout = layout;
    this.reader = reader;
    this.rows = rows;
    toBytes = layout.standIn == null ? null : UnsafeProjection.create(layout.standIn);
  }

  @Override
  public boolean hasNext() {
    if (ahead == null && rows.hasNext()) {
      ahead = rows.next();
    }
    return ahead != null;
  }

  @Override
  public SplitParser.Split next() {
    return new RowSplit(peek().getLong(0));
  }

  private InternalRow peek() {
    return Objects.requireNonNull(hasNext() ? ahead : null);
  }

  private final class RowSplit implements SplitParser.Split, Iterator<ColumnBatch> {
    private final long key;
    private final @Nullable Object[] values = new Object[layout.headings.size()];
    private final ColumnBatch oneRow = rowOf(layout.headings, values);
    private List<byte[]> standIns = new ArrayList<>();
    private long taken;

    RowSplit(long key) {
      this.key = key;
    }

    @Override
    public long key() {
      return key;
    }

    @Override
    public RecordStream open(Consumer<String> notes) throws InputException {
      return reader.open(Source.of(layout.table, () -> this), notes);
    }

    @Override
    public @Nullable List<byte[]> takeStandIns() {
      List<byte[]> gathered = standIns;
      standIns = new ArrayList<>();
      return toBytes == null ? null : gathered;
    }

    @Override
    public boolean hasNext() {
      return FrameSplits.this.hasNext() && peek().getLong(0) == key + taken;
    }

    @Override
    public ColumnBatch next() {
      // The reader takes one row at a time, so that the stand-ins keep step with its batches.
      InternalRow row = peek();
      int at = 1;
      for (Cell cell : layout.cells) {
        values[cell.column] = cell.values.read(row, at++, cell.type);
      }
      if (toBytes != null) {
        int width = Objects.requireNonNull(layout.standIn).length();
        standIns.add(toBytes.apply(row.getStruct(at, width)).copy().getBytes());
      }
      ahead = null;
      taken++;
      return oneRow;
    }
  }

  /** Returns a batch of one row, whose cells are whatever {@code values} holds. */
  static ColumnBatch rowOf(List<Heading> headings, @Nullable Object[] values) {
    ColumnBatch row = new ColumnBatch(1);
    for (Heading heading : headings) {
      int column = row.names().size();
      row.values(heading.name, heading.type, _ -> values[column])
          .storedIn(heading.storedBits)
          .holding(heading.held);
      if (heading.isIndex) {
        row.asIndex();
      }
    }
    return row;
  }
}
