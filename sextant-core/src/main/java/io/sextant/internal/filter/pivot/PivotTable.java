package io.sextant.internal.filter.pivot;

import static io.sextant.internal.kernel.code.CellKernels.BLOCK;

import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.FittedFilter;
import io.sextant.internal.filter.Origins;
import io.sextant.internal.filter.PivotRows;
import io.sextant.internal.kernel.code.CellKernels;
import io.sextant.internal.kernel.code.CellKernels.Sweep;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Each row's distance to each pivot, in a byte. By the triangle inequality a row is no nearer to
 * the query than their distances to any pivot differ.
 *
 * <p>All cells are kept by row, for the few rows that a search is left with. The leading pivots'
 * are also kept by column, to be swept, and the first of those have a least and greatest cell for
 * each block, so that most blocks are never read.
 */
public final class PivotTable<T> implements FittedFilter<T> {
  /** Names this filter in a file. */
  public static final String TAG = "pivots";

  final PivotModel<T> pivots;
  final Store<T> store;
  final int blocks;
  final Column byRow;
  final @Nullable GroupDistances neighbours;

  final PivotRows pivotRows;
  private final Column byPivot;
  private final Column boxes;

  /** Null until a query predicts its distances. It is never saved. */
  private @Nullable PivotCovariance covariance;

  private PivotTable(
      PivotModel<T> pivots,
      Store<T> store,
      Column byRow,
      @Nullable GroupDistances neighbours,
      PivotRows pivotRows,
      LongFunction<Column> columns) {
    this.neighbours = neighbours;
    this.pivots = pivots;
    this.store = store;
    this.byRow = byRow;
    this.pivotRows = pivotRows;
    blocks = Math.ceilDiv(store.size(), BLOCK);
    byPivot = columns.apply((long) pivots.leading() * blocks * BLOCK);
    boxes = columns.apply(2L * pivots.boxed() * paddedBlocks());
  }

  /** Completes the table from its cells by row. */
  PivotTable(
      PivotModel<T> pivots,
      Store<T> store,
      Column byRow,
      @Nullable GroupDistances neighbours,
      PivotRows pivotRows) {
    this(pivots, store, byRow, neighbours, pivotRows, Column::allocate);
    for (int block = 0; block < blocks; block++) {
      transpose(block);
    }
  }

  private void transpose(int block) {
    byte[] cells = new byte[Math.min(BLOCK, store.size() - block * BLOCK)];
    for (int pivot = 0; pivot < pivots.leading(); pivot++) {
      for (int i = 0; i < cells.length; i++) {
        cells[i] = byRow.getByte(rowStart(block * BLOCK + i) + pivot);
      }
      byPivot.write(((long) pivot * blocks + block) * BLOCK, cells, 0, cells.length);
      if (pivot < pivots.boxed()) {
        Arrays.sort(cells);
        boxes.write(2L * pivot * paddedBlocks() + block, cells, 0, 1);
        boxes.write((2L * pivot + 1) * paddedBlocks() + block, cells, cells.length - 1, 1);
      }
    }
  }

  /** Returns the number of blocks, padded so that their boxes can be swept as rows are. */
  int paddedBlocks() {
    return Math.ceilDiv(blocks, BLOCK) * BLOCK;
  }

  long rowStart(int row) {
    return (long) row * pivots.count();
  }

  int cell(int row, int pivot) {
    return CellKernels.value(byRow.getByte(rowStart(row) + pivot));
  }

  /** Returns a row that is in the farthest occupied cell of a boxed pivot. */
  int farthestRow(int pivot) {
    long highs = (2L * pivot + 1) * paddedBlocks();
    int block = 0;
    for (int other = 1; other < blocks; other++) {
      block = boxes.getByte(highs + other) > boxes.getByte(highs + block) ? other : block;
    }
    int farthest = block * BLOCK;
    for (int row = farthest; row < Math.min(store.size(), (block + 1) * BLOCK); row++) {
      farthest = cell(row, pivot) > cell(farthest, pivot) ? row : farthest;
    }
    return farthest;
  }

  Sweep rowSweep(int pivot, int low, int high) {
    long at = (long) pivot * blocks * BLOCK;
    return new Sweep(byPivot, at, at, low, high);
  }

  Sweep boxSweep(int pivot, int low, int high) {
    long at = 2L * pivot * paddedBlocks();
    return new Sweep(boxes, at, at + paddedBlocks(), low, high);
  }

  @Override
  public Refit refit() {
    return Refit.COSTLY;
  }

  @Override
  public BuiltFilter<T> extendTo(Distances<T> distances, Origins<T> origins) {
    return new TableCells<>(distances, pivots).extend(origins);
  }

  synchronized PivotCovariance covariance() {
    if (covariance == null) {
      covariance = new PivotCovariance(this);
    }
    return covariance;
  }

  @Override
  public PivotRows pivotRows() {
    return pivotRows;
  }

  @Override
  public double apart(int row, int other) {
    int gap = 0;
    for (int pivot = 0; pivot < pivots.count(); pivot++) {
      gap = Math.max(gap, Math.abs(cell(row, pivot) - cell(other, pivot)));
    }
    return gap;
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    out.writePart(
        TAG,
        VERSION,
        () -> {
          pivots.save(out, stores);
          pivotRows.save(out);
          out.writeColumn(byRow);
          out.writeBoolean(neighbours != null);
          if (neighbours != null) {
            out.writeColumn(neighbours.triangles());
            neighbours.cells().save(out);
          }
          out.writeColumn(byPivot);
          out.writeColumn(boxes);
        });
  }

  /** Reads the body of what {@link #save} wrote. */
  public static <T> Filter<T> open(Loader in, Store<T> store, StoreFormat<T> stores) {
    PivotModel<T> pivots = PivotModel.open(in, stores);
    PivotRows pivotRows = PivotRows.open(in, pivots.count(), store.size());
    Column byRow = in.readColumn();
    GroupDistances neighbours =
        in.readBoolean() ? new GroupDistances(in.readColumn(), DistanceCells.open(in)) : null;
    return new PivotTable<>(pivots, store, byRow, neighbours, pivotRows, _ -> in.readColumn());
  }

  @Override
  public Candidates<T> newCandidates() {
    return new PivotCandidates<>(this);
  }

  @Override
  public long bytes() {
    return byRow.bytes()
        + byPivot.bytes()
        + boxes.bytes()
        + pivots.objects().bytes()
        + (neighbours == null ? 0 : neighbours.triangles().bytes());
  }
}
