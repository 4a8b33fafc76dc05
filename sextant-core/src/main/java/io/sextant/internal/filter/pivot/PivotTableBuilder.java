package io.sextant.internal.filter.pivot;

import static io.sextant.internal.kernel.code.CellKernels.BLOCK;

import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Origins;
import io.sextant.internal.filter.PivotRows;
import io.sextant.internal.filter.box.TreeOrder;
import io.sextant.internal.metric.Store;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.pivot.GreedySelection;
import io.sextant.pivot.PivotSelector;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Measures every row against the pivots, checking the metric as it goes. */
public final class PivotTableBuilder<T> {
  private static final int GROUPING_PIVOTS = 24;
  private static final int CHECKED_PAIRS = 512;

  private final Distances<T> distances;
  private final Store<T> store;
  private final int[] pivotRows;
  private final DistanceCells cells;
  private final TriangleCheck check;
  private final TableCells<T> table;

  private PivotTableBuilder(
      Distances<T> distances,
      int[] pivotRows,
      DistanceSample sample,
      TableShape shape,
      boolean whole) {
    this.distances = distances;
    this.pivotRows = pivotRows;

    store = distances.store();
    double[][] between = distances.distances(pivotRows, pivotRows);
    cells =
        DistanceCells.fit(
            sample.distances(),
            Arrays.stream(between).flatMapToDouble(Arrays::stream).toArray(),
            whole);
    check = new TriangleCheck(store, pivotRows, between, cells.triangles());
    Store<T> objects = store.select(pivotRows, distances.workers());
    table = new TableCells<>(distances, new PivotModel<>(objects, cells, shape));
  }

  /** Returns about the most calls that a build with the greedy selector makes. */
  public static long mostCalls(int rows, int slots) {
    long checks =
        (long) slots * slots + Math.min(rows, CHECKED_PAIRS) + DistanceSample.mostCalls(rows);
    // Group distances take over the room of the leading columns, which cost no calls.
    return (long) rows * (slots + slots / 8) + GreedySelection.mostCalls(rows, slots) + checks;
  }

  /**
   * Builds the table.
   *
   * @param shape of at least one slot, and no more than there are rows
   * @param whole whether all distances are whole numbers
   */
  public static <T> BuiltFilter<T> arrange(
      Distances<T> distances,
      TableShape shape,
      PivotSelector selector,
      boolean whole,
      RandomGenerator random) {
    distances.workers().report("choosing pivots", 0, 1);
    DistanceSample sample = new DistanceSample(distances, random);
    boolean grouped = shape.allowsGroups() && sample.hasCloseGroups();
    TableShape used = grouped ? shape.withGroups() : shape;
    int[] pivotRows = selector.select(distances, used.slots(), random);
    distances.workers().report("choosing pivots", 1, 1);

    return new PivotTableBuilder<>(distances, pivotRows, sample, used, whole).build(grouped);
  }

  private BuiltFilter<T> build(boolean grouped) {
    int rows = store.size();
    table.fill(Origins.none(), (toPivots, row) -> check.checkRow(row, toPivots));
    // Ordering by differences of cells gives more compact groups, and by cells smaller boxes.
    int[] order =
        grouped
            ? TreeOrder.of(
                rows,
                GROUPING_PIVOTS * GROUPING_PIVOTS,
                this::cellDifference,
                BLOCK,
                distances.workers())
            : table.boxOrder();
    checkAdjacentRows(order);
    GroupDistances neighbours =
        grouped ? GroupDistances.measure(distances, order, cells.finer()) : null;
    return table.arrange(order, neighbours, new PivotRows(pivotRows));
  }

  private int cellDifference(int pair, int row) {
    return table.cell(pair / GROUPING_PIVOTS, row) - table.cell(pair % GROUPING_PIVOTS, row);
  }

  /**
   * Measures some rows against the next in the table, as a search would, to see whether the bound
   * holds. Rows that lie together are the likeliest to break it.
   */
  private void checkAdjacentRows(int[] order) {
    Distances<T>.Ruler ruler = distances.new Ruler();
    int width = pivotRows.length;
    for (long place = 1; place < order.length; place += Math.ceilDiv(order.length, CHECKED_PAIRS)) {
      int row = order[(int) place - 1];
      int other = order[(int) place];
      int gap = 0;
      for (int pivot = 0; pivot < width; pivot++) {
        gap = Math.max(gap, Math.abs(table.cell(pivot, row) - table.cell(pivot, other)));
      }
      double apart = ruler.between(row, other);
      if (cells.bound((gap - (cells.exact() ? 0 : 1)) * DistanceCells.FINE) > apart) {
        double[][] sides = distances.distances(new int[] {row, other}, pivotRows);
        check.checkPair(row, sides[0], other, sides[1], apart);
      }
    }
  }
}
