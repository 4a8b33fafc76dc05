package io.sextant.internal.filter.pivot;

import io.sextant.internal.pivot.Distances;
import io.sextant.internal.storage.Column;
import java.util.stream.IntStream;

/**
 * All distances within each group of neighbouring rows, as cells. Every refined row then acts as a
 * pivot for its group. Groups are runs of the table's order, so unlike lists of nearest neighbours
 * they need no search to build and no ids to store.
 */
record GroupDistances(Column triangles, DistanceCells cells) {
  static final int GROUP = 128;

  /** The bytes, and the build calls, that this takes for each row. */
  static final int SLOTS = GROUP / 2;

  /** Measures the groups, where row {@code i} is {@code order[i]} among the distances. */
  static GroupDistances measure(Distances<?> distances, int[] order, DistanceCells cells) {
    Column triangles = Column.allocate(start(order.length));
    distances
        .workers()
        .forEach(
            "linking neighbours",
            order.length,
            () -> {
              Distances<?>.Ruler ruler = distances.new Ruler();
              double[] measured = new double[GROUP];
              byte[] line = new byte[GROUP];
              return (from, to) -> {
                for (int row = from; row < to; row++) {
                  int[] earlier =
                      IntStream.range(row - row % GROUP, row).map(i -> order[i]).toArray();
                  ruler.measure(order[row], earlier, earlier.length, measured);
                  for (int i = 0; i < earlier.length; i++) {
                    line[i] = (byte) cells.cell(measured[i]);
                  }
                  triangles.write(start(row), line, 0, earlier.length);
                }
              };
            });
    return new GroupDistances(triangles, cells);
  }

  /** Returns the cell of the distance between two different rows of one group. */
  int cell(int row, int other) {
    return Byte.toUnsignedInt(
        triangles.getByte(start(Math.max(row, other)) + Math.min(row, other) % GROUP));
  }

  /** Returns where a row's cells for the earlier rows of its group start. */
  private static long start(int row) {
    long place = row % GROUP;
    return (long) (row / GROUP) * (GROUP * (GROUP - 1) / 2) + place * (place - 1) / 2;
  }
}
