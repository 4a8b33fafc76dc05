package io.sextant.internal.filter.pivot;

import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Origins;
import io.sextant.internal.filter.PivotRows;
import io.sextant.internal.filter.box.TreeOrder;
import io.sextant.internal.kernel.code.CellKernels;
import io.sextant.internal.metric.Store;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The cells of a table that is being built, for rows that are not yet in its order. */
final class TableCells<T> {
  private final Distances<T> distances;
  private final PivotModel<T> pivots;
  private final int rows;
  private final int width;
  private final Column table;

  TableCells(Distances<T> distances, PivotModel<T> pivots) {
    this.distances = distances;
    this.pivots = pivots;
    rows = distances.size();
    width = pivots.count();
    table = Column.allocate((long) rows * width);
  }

  /**
   * Builds the table for pivots that were fitted to other rows. It has no {@link GroupDistances},
   * which every merge would have to measure again.
   */
  BuiltFilter<T> extend(Origins<T> origins) {
    fill(origins, (_, _) -> {});
    PivotRows pivotRows =
        PivotRows.among(
            rows,
            width,
            row ->
                origins.filter(row) instanceof PivotTable<T> source
                    ? source.pivotRows.pivotOf(origins.row(row))
                    : PivotRows.NONE);
    return arrange(boxOrder(), null, pivotRows);
  }

  /** Copies the rows that have an origin. It measures the others, and shows them to a check. */
  void fill(Origins<T> origins, ObjIntConsumer<double[]> check) {
    distances.workers().forEach("indexing", rows, () -> rowWriter(origins, check));
  }

  private Workers.Steps rowWriter(Origins<T> origins, ObjIntConsumer<double[]> check) {
    Distances<T>.Ruler ruler = distances.new Ruler(pivots.objects());
    int[] all = IntStream.range(0, width).toArray();
    double[] toPivots = new double[width];
    byte[] line = new byte[width];
    return (from, to) -> {
      for (int row = from; row < to; row++) {
        if (origins.filter(row) instanceof PivotTable<T> source) {
          source.byRow.read(source.rowStart(origins.row(row)), line, width);
        } else {
          ruler.measure(row, all, width, toPivots);
          check.accept(toPivots, row);
          for (int pivot = 0; pivot < width; pivot++) {
            line[pivot] = CellKernels.stored(pivots.cells().cell(toPivots[pivot]));
          }
        }
        table.write((long) row * width, line, 0, width);
      }
    };
  }

  /** Returns a cell, give or take a constant. */
  int cell(int pivot, int row) {
    return table.getByte((long) row * width + pivot);
  }

  /** Returns the order that makes the boxes small. */
  int[] boxOrder() {
    return TreeOrder.of(rows, pivots.boxed(), this::cell, CellKernels.BLOCK, distances.workers());
  }

  BuiltFilter<T> arrange(int[] order, @Nullable GroupDistances neighbours, PivotRows pivotRows) {
    Store<T> ordered = distances.store().select(order, distances.workers());
    Column byRow = table.select(order, width, distances.workers());
    PivotTable<T> filter =
        new PivotTable<>(pivots, ordered, byRow, neighbours, pivotRows.in(order));
    return new BuiltFilter<>(order, ordered, filter, distances.calls());
  }
}
