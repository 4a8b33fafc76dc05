package io.sextant.internal.pivot;

import io.sextant.internal.run.Workers;
import io.sextant.pivot.DistanceOracle;
import java.util.Arrays;

/** Some rows of a store, numbered from 0. Even one source's distances use all threads. */
public final class Subset<T> implements DistanceOracle {
  /** The fewest targets that a thread takes at once. */
  private static final int TILE = 32;

  private final Distances<T> distances;
  private final int[] rows;
  private final Workers workers;

  public Subset(Distances<T> distances, int[] rows, Workers workers) {
    this.distances = distances;
    this.rows = rows;
    this.workers = workers.silent();
  }

  @Override
  public int size() {
    return rows.length;
  }

  @Override
  public double[][] distances(int[] sources, int[] targets) {
    double[][] matrix = new double[sources.length][targets.length];
    int tiles = Math.ceilDiv(targets.length, TILE);
    workers.forEach(
        "",
        Math.multiplyExact(sources.length, tiles),
        () -> {
          Distances<T>.Ruler ruler = distances.new Ruler();
          return (from, to) -> {
            for (int source = from / tiles; source * tiles < to; source++) {
              int first = Math.max(0, from - source * tiles) * TILE;
              int end = Math.min(targets.length, Math.min(tiles, to - source * tiles) * TILE);
              int[] some = new int[end - first];
              Arrays.setAll(some, i -> rows[targets[first + i]]);
              double[] found = new double[some.length];
              ruler.measure(rows[sources[source]], some, some.length, found);
              System.arraycopy(found, 0, matrix[source], first, found.length);
            }
          };
        });
    return matrix;
  }
}
