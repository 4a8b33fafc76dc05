package io.sextant.internal.filter.simplex;

import static io.sextant.internal.kernel.code.CodeKernels.LEAF;

import io.sextant.internal.embed.Simplex;
import io.sextant.internal.embed.SimplexPivots;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.FittedFilter;
import io.sextant.internal.filter.Origins;
import io.sextant.internal.filter.PivotRows;
import io.sextant.internal.filter.box.BoxTree;
import io.sextant.internal.filter.box.TreeOrder;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.metric.Violations;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.MetricViolationException;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Each row's {@link Simplex} code, for any distance that embeds in Hilbert space. The codes under
 * the first few pivots lie in a tree of boxes; a query measures further pivots only while they save
 * calls.
 *
 * @param pivots the model's own copy of the pivots, which outlives their rows
 * @param codes for each row, a float for each pivot
 */
public record SimplexFilter<T>(
    Store<T> store,
    Store<T> pivots,
    PivotRows pivotRows,
    Simplex simplex,
    BoxTree tree,
    Column codes)
    implements FittedFilter<T> {
  /** Names this filter in a file. */
  public static final String TAG = "simplex";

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
  public static <T> BuiltFilter<T> arrange(
      Distances<T> distances, int mostPivots, RandomGenerator random) {
    SimplexPivots chosen =
        new SimplexPivots(distances, Math.min(mostPivots, distances.size()), random);
    Store<T> pivots = distances.store().select(chosen.rows(), distances.workers());
    return arrange(
        distances, pivots, new PivotRows(chosen.rows()), chosen.simplex(), Origins.none());
  }

  @Override
  public BuiltFilter<T> extendTo(Distances<T> distances, Origins<T> origins) {
    PivotRows carried =
        PivotRows.among(
            distances.size(),
            pivots.size(),
            row ->
                origins.filter(row) instanceof SimplexFilter<T> source
                    ? source.pivotRows.pivotOf(origins.row(row))
                    : PivotRows.NONE);
    return arrange(distances, pivots, carried, simplex, origins);
  }

  private static <T> BuiltFilter<T> arrange(
      Distances<T> distances,
      Store<T> pivots,
      PivotRows pivotRows,
      Simplex simplex,
      Origins<T> origins) {
    int rows = distances.size();
    float[][] heads = new float[Math.min(BOXED, pivots.size())][rows];
    long rowBytes = (long) pivots.size() * Float.BYTES;
    Column codes = Column.allocate(rows * rowBytes);
    Workers workers = distances.workers();
    workers.forEach(
        "indexing", rows, () -> encoder(distances, pivots, simplex, origins, heads, codes));
    int[] order = TreeOrder.of(rows, heads.length, (axis, row) -> heads[axis][row], LEAF, workers);
    Store<T> store = distances.store().select(order, workers);
    SimplexFilter<T> filter =
        new SimplexFilter<>(
            store,
            pivots,
            pivotRows.in(order),
            simplex,
            new BoxTree(heads, order),
            codes.select(order, rowBytes, workers));
    return new BuiltFilter<>(order, store, filter, distances.calls());
  }

  private static <T> Workers.Steps encoder(
      Distances<T> distances,
      Store<T> pivots,
      Simplex simplex,
      Origins<T> origins,
      float[][] heads,
      Column codes) {
    Distances<T>.Ruler ruler = distances.new Ruler(pivots);
    Simplex.Apex apex = simplex.new Apex();
    int[] all = IntStream.range(0, pivots.size()).toArray();
    double[] toPivots = new double[all.length];
    float[] code = new float[all.length];
    return (from, to) -> {
      for (int row = from; row < to; row++) {
        if (origins.filter(row) instanceof SimplexFilter<T> source) {
          source.readCode(origins.row(row), code);
          for (int axis = 0; axis < heads.length; axis++) {
            heads[axis][row] = source.tree.coordinate(axis, origins.row(row));
          }
        } else {
          ruler.measure(row, all, all.length, toPivots);
          apex.clear();
          for (double distance : toPivots) {
            if (!apex.add(distance)) {
              throw notHilbert(List.of(distances.store().get(row)), pivots, apex.pivots());
            }
            for (int axis = 0; apex.pivots() == heads.length && axis < heads.length; axis++) {
              heads[axis][row] = (float) apex.code(axis);
            }
          }
          write(apex, code);
        }
        codes.write((long) row * code.length * Float.BYTES, code, 0, code.length);
      }
    };
  }

  void readCode(int row, float[] out) {
    codes.read((long) row * out.length * Float.BYTES, out, out.length);
  }

  @Override
  public Refit refit() {
    return Refit.COSTLY;
  }

  @Override
  public double apart(int row, int other) {
    return tree.square(row, other);
  }

  static void write(Simplex.Apex apex, float[] code) {
    for (int place = 0; place < apex.pivots(); place++) {
      code[place] = (float) apex.code(place);
    }
  }

  /** Describes objects that do not embed together with the first {@code count} pivots. */
  static <T> MetricViolationException notHilbert(List<T> objects, Store<T> pivots, int count) {
    return Violations.notHilbert(
        Stream.concat(objects.stream(), IntStream.range(0, count).mapToObj(pivots::get)).toList());
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    out.writePart(
        TAG,
        VERSION,
        () -> {
          stores.save(pivots, out);
          pivotRows.save(out);
          simplex.save(out);
          tree.save(out);
          out.writeColumn(codes);
        });
  }

  /** Reads the body of what {@link #save} wrote. */
  public static <T> Filter<T> open(Loader in, Store<T> store, StoreFormat<T> stores) {
    Store<T> pivots = stores.open(in);
    return new SimplexFilter<>(
        store,
        pivots,
        PivotRows.open(in, pivots.size(), store.size()),
        new Simplex(in, pivots.size()),
        BoxTree.open(in, store.size(), pivots.size()),
        in.readColumn());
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
