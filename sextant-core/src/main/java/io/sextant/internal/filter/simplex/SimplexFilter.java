package io.sextant.internal.filter.simplex;

import static io.sextant.internal.kernel.CodeKernels.LEAF;

import io.sextant.internal.embed.Simplex;
import io.sextant.internal.embed.SimplexPivots;
import io.sextant.internal.filter.Arrangement;
import io.sextant.internal.filter.BoxTree;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.TreeOrder;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.Violations;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import io.sextant.metric.MetricViolationException;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Each row's {@link Simplex} code, for a black box that embeds in Hilbert space. The codes under
 * the first few pivots lie in a tree of boxes; a query measures further pivots only while they pay.
 *
 * @param pivots the model's own copy of the pivots, which outlives their rows
 * @param pivotRows each pivot's row
 * @param codes for each row, a float for each pivot
 */
public record SimplexFilter<T>(
    Store<T> store,
    Store<T> pivots,
    List<Integer> pivotRows,
    Simplex simplex,
    BoxTree tree,
    Column codes)
    implements Filter<T> {
  /** The pivots that every query measures. */
  private static final int BOXED = 9;

  /** What a row takes in the tree, with its share of the boxes. */
  private static final int TREE_BYTES = 39;

  /** Returns how many pivots fit in {@code bytes} a row. */
  public static int pivotsIn(long bytes) {
    long allBoxed = bytes * BOXED / (TREE_BYTES + BOXED * Float.BYTES);
    long beyond = (bytes - TREE_BYTES) / Float.BYTES;
    return Math.clamp(Math.max(Math.min(BOXED, allBoxed), beyond), 1, Integer.MAX_VALUE);
  }

  /** Builds the filter with at most {@code mostPivots}, for a store that has rows. */
  public static <T> Arrangement<T> arrange(
      Distances<T> distances, int mostPivots, RandomGenerator random) {
    Store<T> unordered = distances.store();
    int rows = unordered.size();
    SimplexPivots chosen = new SimplexPivots(distances, Math.min(mostPivots, rows), random);
    int[] pivots = chosen.rows();
    Simplex simplex = chosen.simplex();
    float[][] heads = new float[Math.min(BOXED, pivots.length)][rows];
    long rowBytes = (long) pivots.length * Float.BYTES;
    Column codes = Column.allocate(rows * rowBytes);
    Workers workers = distances.workers();
    workers.forEach("indexing", rows, () -> encoder(distances, pivots, simplex, heads, codes));

    int[] order = TreeOrder.of(rows, heads.length, (axis, row) -> heads[axis][row], LEAF, workers);
    int[] placeOf = new int[rows];
    IntStream.range(0, rows).forEach(place -> placeOf[order[place]] = place);
    Store<T> store = unordered.select(order, workers);
    SimplexFilter<T> filter =
        new SimplexFilter<>(
            store,
            unordered.select(pivots, workers),
            Arrays.stream(pivots).mapToObj(row -> placeOf[row]).toList(),
            simplex,
            new BoxTree(heads, order),
            codes.select(order, rowBytes, workers));
    return new Arrangement<>(order, store, filter, distances.calls());
  }

  private static <T> Workers.Steps encoder(
      Distances<T> distances, int[] pivots, Simplex simplex, float[][] heads, Column codes) {
    Distances<T>.Ruler ruler = distances.new Ruler();
    Simplex.Apex apex = simplex.new Apex();
    double[] toPivots = new double[pivots.length];
    float[] code = new float[pivots.length];
    return (from, to) -> {
      for (int row = from; row < to; row++) {
        ruler.measure(row, pivots, pivots.length, toPivots);
        apex.clear();
        for (double distance : toPivots) {
          if (!apex.add(distance)) {
            Store<T> store = distances.store();
            throw refuted(
                List.of(store.get(row)), store.select(pivots, distances.workers()), apex.pivots());
          }
          for (int axis = 0; apex.pivots() == heads.length && axis < heads.length; axis++) {
            heads[axis][row] = (float) apex.code(axis);
          }
        }
        write(apex, code);
        codes.write((long) row * code.length * Float.BYTES, code, 0, code.length);
      }
    };
  }

  static void write(Simplex.Apex apex, float[] code) {
    for (int place = 0; place < apex.pivots(); place++) {
      code[place] = (float) apex.code(place);
    }
  }

  /** Describes objects that do not embed together with the first {@code count} pivots. */
  static <T> MetricViolationException refuted(List<T> objects, Store<T> pivots, int count) {
    return Violations.notHilbert(
        Stream.concat(objects.stream(), IntStream.range(0, count).mapToObj(pivots::get)).toList());
  }

  @Override
  public Candidates<T> newCandidates() {
    return new SimplexCandidates<>(this);
  }

  @Override
  public long bytes() {
    return pivots.bytes() + simplex.bytes() + tree.bytes() + codes.bytes();
  }
}
