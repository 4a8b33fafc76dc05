package io.sextant.python;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.io.ColumnBatch;
import io.sextant.io.ColumnBatch.Origin;
import io.sextant.io.ColumnType;
import io.sextant.table.ClusterResult;
import io.sextant.table.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of a result, which it writes a whole column at a time into memory that Python owns. */
public final class ResultBuffers {
  private final Call call;
  private final BooleanSupplier cancelled;
  private final List<ColumnBatch> batches = new ArrayList<>();
  private final List<byte[]> texts = new ArrayList<>();

  /** Runs the operation, if that has not happened yet. */
  public ResultBuffers(Call call, Result result) throws IOException {
    this.call = call;
    cancelled = call.execution().cancelled();
    result.forEach(batches::add);
  }

  /** Sets the byte of each record that dedupe would remove, among so many. */
  public static void markDuplicates(Call call, ClusterResult groups, long address, long records) {
    MemorySegment marks = call.borrow(address, records);
    groups.duplicates().stream().forEach(record -> marks.set(JAVA_BYTE, record, (byte) 1));
  }

  /** Returns the number of rows. */
  public long size() {
    return batches.stream().mapToLong(ColumnBatch::size).sum();
  }

  /**
   * Returns each column's name and how it is written, with NUL between all of these: {@code long},
   * {@code double}, {@code text:} and its {@link ColumnType}, or {@code rows:F:C:R}. That stands
   * for cells of column C of frame F, in the rows that column R of the result writes.
   *
   * @param frames null for a table that is none
   */
  public String describe(@Nullable Frame[] frames) {
    ColumnBatch first = batches.getFirst();
    StringJoiner all = new StringJoiner("\0");
    List<@Nullable IntUnaryOperator> records = new ArrayList<>();
    for (int column = 0; column < first.names().size(); column++) {
      String how =
          first.integers(column) != null
              ? "long"
              : first.numbers(column) != null ? "double" : "text:" + first.columnType(column);
      Origin origin = first.origin(column).orElse(null);
      records.add(origin == null ? null : origin.records());
      for (int i = 0; origin != null && i < frames.length; i++) {
        Frame frame = frames[i];
        OptionalInt own =
            frame != null && frame.name.equals(origin.table())
                ? frame.columnOf(origin.part())
                : OptionalInt.empty();
        if (own.isPresent()) {
          how = "rows:" + i + ":" + own.getAsInt() + ":" + records.indexOf(origin.records());
        }
      }
      all.add(first.names().get(column)).add(how);
    }
    return all.toString();
  }

  /**
   * Writes a long for each row, and returns whether any is empty. Results hold no negative whole
   * numbers but as text, so -1 stands for an empty cell.
   *
   * @param ofRecords whether to write the numbers of the records from which the cells come
   */
  public boolean writeLongs(int column, boolean ofRecords, long address) {
    MemorySegment out = call.borrow(address, size() * Long.BYTES);
    long at = 0;
    boolean anyEmpty = false;
    for (ColumnBatch batch : batches) {
      checkCancelled();
      IntPredicate emptied = batch.emptied(column);
      IntToLongFunction cells =
          ofRecords
              ? batch.origin(column).orElseThrow().records()::applyAsInt
              : Objects.requireNonNull(batch.integers(column));
      for (int row = 0; row < batch.size(); row++) {
        boolean empty = emptied.test(row);
        anyEmpty |= empty;
        out.setAtIndex(JAVA_LONG, at++, empty ? -1 : cells.applyAsLong(row));
      }
    }
    return anyEmpty;
  }

  /** Writes a double for each row, and returns whether any is NaN, which is an empty cell. */
  public boolean writeDoubles(int column, long address) {
    MemorySegment out = call.borrow(address, size() * Double.BYTES);
    long at = 0;
    boolean anyEmpty = false;
    for (ColumnBatch batch : batches) {
      checkCancelled();
      IntPredicate emptied = batch.emptied(column);
      IntToDoubleFunction cells = Objects.requireNonNull(batch.numbers(column));
      for (int row = 0; row < batch.size(); row++) {
        double cell = emptied.test(row) ? Double.NaN : cells.applyAsDouble(row);
        anyEmpty |= Double.isNaN(cell);
        out.setAtIndex(JAVA_DOUBLE, at++, cell);
      }
    }
    return anyEmpty;
  }

  /**
   * Writes where each row's UTF-8 ends, as longs, and a byte that is 1 if the cell is empty. It
   * keeps the text for {@link #writeText}.
   */
  public void writeEnds(int column, long endsAddress, long emptyAddress) {
    MemorySegment ends = call.borrow(endsAddress, size() * Long.BYTES);
    MemorySegment empty = call.borrow(emptyAddress, size());
    long at = 0;
    long before = 0;
    for (ColumnBatch batch : batches) {
      checkCancelled();
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      for (int row = 0; row < batch.size(); row++, at++) {
        Object cell = batch.get(column, row);
        if (cell != null) {
          text.writeBytes(cell.toString().getBytes(UTF_8));
        }
        empty.set(JAVA_BYTE, at, (byte) (cell == null ? 1 : 0));
        ends.setAtIndex(JAVA_LONG, at, before + text.size());
      }
      before += text.size();
      texts.add(text.toByteArray());
    }
  }

  /** Writes the text whose ends were written last. */
  public void writeText(long address, long bytes) {
    MemorySegment out = call.borrow(address, bytes);
    long at = 0;
    for (byte[] text : texts) {
      MemorySegment.copy(text, 0, out, JAVA_BYTE, at, text.length);
      at += text.length;
    }
    texts.clear();
  }

  private void checkCancelled() {
    if (cancelled.getAsBoolean()) {
      throw new CancellationException();
    }
  }
}
