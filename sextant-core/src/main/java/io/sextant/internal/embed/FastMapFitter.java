package io.sextant.internal.embed;

import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Finds FastMap's axes, and with them the coordinates of all rows.
 *
 * <p>All the work is in sweeps, which measure one row against all. A built-in metric takes little
 * longer than the arithmetic around it, so rows go in blocks that stay in the cache, with an array
 * for each axis, and {@link FastMapLoops} works on those.
 */
public final class FastMapFitter<T> {
  /**
   * How the axes are chosen.
   *
   * @param folds whether a negative square counts by its size when an axis is taken out
   * @param bySize whether it does so in the search for pivots
   */
  public record Rules(boolean folds, boolean bySize, int rounds, double axisRatio) {}

  private static final int LARGEST_BLOCK = 2048;

  /** Few rows may still be slow to measure, and should be shared among threads. */
  private static final int FEWEST_BLOCKS = 256;

  private final Store<T> store;
  private final boolean symmetric;
  private final Workers workers;
  private final Rules rules;

  private final int blockSize;
  private final List<Block> blocks = new ArrayList<>();
  private final double[] spans;
  private final int[] pivots;
  private int axes;
  private long sweeps;

  /**
   * Prepares to fit rows, of which there must be some.
   *
   * @param symmetric whether swapping the arguments is known to leave every bit of a distance alone
   */
  public FastMapFitter(
      Store<T> store, boolean symmetric, Workers workers, int dimensions, Rules rules) {
    this.store = store;
    this.symmetric = symmetric;
    this.workers = workers;
    this.rules = rules;
    spans = new double[dimensions];
    pivots = new int[2 * dimensions];
    blockSize = Math.clamp(Integer.highestOneBit(store.size() / FEWEST_BLOCKS), 1, LARGEST_BLOCK);
    for (int block = 0; block < Math.ceilDiv(store.size(), blockSize); block++) {
      blocks.add(new Block(block * blockSize));
    }
  }

  /** Adds axes until there are enough, or the search finds no pivots far enough apart. */
  public FastMapAxes fit(RandomGenerator random) {
    while (axes < spans.length && addAxis(random.nextInt(store.size()))) {
      if (axes < spans.length) {
        workers.report("fitting", axes, spans.length);
      }
    }
    workers.report("fitting", spans.length, spans.length);
    double[][] places = new double[2 * axes][];
    Arrays.setAll(places, pivot -> blockOf(pivots[pivot]).point(pivots[pivot], pivot / 2));
    return new FastMapAxes(rules.folds, Arrays.copyOf(spans, axes), places);
  }

  /** Returns the rows of the references, two for each axis. */
  public int[] pivots() {
    return Arrays.copyOf(pivots, 2 * axes);
  }

  public long calls() {
    return sweeps * store.size();
  }

  /** Returns each row's coordinates. */
  public double[][] points() {
    double[][] points = new double[store.size()][];
    workers
        .silent()
        .forEach(
            "",
            blocks.size(),
            () ->
                (from, to) -> {
                  for (Block block : blocks.subList(from, to)) {
                    for (int row = block.start; row < block.start + block.size; row++) {
                      points[row] = block.point(row, axes);
                    }
                  }
                });
    return points;
  }

  /** Returns whether it is worth looking for another axis. */
  private boolean addAxis(int start) {
    int first = start;
    int second = sweep(first, false);
    for (int round = 1; round < rules.rounds(); round++) {
      int previous = first;
      first = second;
      second = sweep(first, false);
      if (second == previous) {
        break; // Each is the other's farthest, so more rounds would change nothing.
      }
    }
    double span = blockOf(second).toFirst[second % blockSize];
    double least = spans[0] / Simplex.square(rules.axisRatio());
    boolean legal = size(span) >= Math.max(least, Rounding.LEAST_SQUARE);
    // Objects that are all alike still get one axis, on which they lie at 0.
    if (legal || axes == 0) {
      spans[axes] = legal ? FastMapAxes.fold(span, rules.folds) : 0;
      pivots[2 * axes] = first;
      pivots[2 * axes + 1] = second;
      sweep(second, true);
      axes++;
    }
    return legal;
  }

  /** Returns how far apart a projected squared distance counts, in the search for pivots. */
  private double size(double squared) {
    return FastMapAxes.fold(squared, rules.bySize);
  }

  private Block blockOf(int row) {
    return blocks.get(row / blockSize);
  }

  /**
   * Measures all rows against {@code source}, and either places them on the new axis, of which it
   * is the second pivot, or finds the farthest.
   *
   * @return the first of the farthest rows, as last found
   */
  private int sweep(int source, boolean places) {
    double[] sourcePoint = blockOf(source).point(source, axes);
    // By alternating its direction, a sweep starts on the blocks that the last one left in the
    // cache.
    List<Block> order = sweeps++ % 2 == 0 ? blocks : blocks.reversed();
    workers
        .silent()
        .forEach(
            "",
            blocks.size(),
            () -> {
              FromSource fromSource = new FromSource(source);
              return (from, to) -> {
                for (Block block : order.subList(from, to)) {
                  double[] squares = places ? new double[block.size] : block.toFirst;
                  fromSource.measure(block.start, squares);
                  FastMapLoops.project(squares, block.columns, sourcePoint, spans, rules.folds);
                  if (places) {
                    FastMapLoops.place(block.toFirst, squares, spans[axes], rules.folds);
                    block.columns.add(squares);
                  } else {
                    block.greatest = FastMapLoops.greatest(squares, rules.bySize);
                  }
                }
              };
            });
    Block best = blocks.getFirst();
    for (Block block : blocks) {
      best = block.greatest > best.greatest ? block : best;
    }
    int place = 0;
    while (size(best.toFirst[place]) < best.greatest) {
      place++;
    }
    return best.start + place;
  }

  /** Measures squared distances to one row. It serves one thread. */
  private final class FromSource {
    private final Scorer<T> scorer = store.newScorer();
    private final int source;
    private final int[] rows = new int[Scorer.MAX_WIDTH];
    private final double[] distances = new double[Scorer.MAX_WIDTH];

    FromSource(int source) {
      this.source = source;
      scorer.bind(scorer.get(source));
    }

    void measure(int start, double[] squares) {
      int width = symmetric ? scorer.width() : 1;
      for (int from = 0; from < squares.length; from += width) {
        int count = Math.min(width, squares.length - from);
        if (symmetric) {
          for (int i = 0; i < count; i++) {
            rows[i] = start + from + i;
          }
          scorer.distances(rows, count, Double.POSITIVE_INFINITY, distances);
        } else {
          workers.checkCancelled();
          // The object comes first and the pivot second, as when it is transformed.
          scorer.bind(scorer.get(start + from));
          distances[0] = scorer.distance(source, Double.POSITIVE_INFINITY);
        }
        System.arraycopy(distances, 0, squares, from, count);
      }
      FastMapLoops.square(squares);
    }
  }

  /** Consecutive rows. */
  private final class Block {
    final int start;
    final int size;

    /** The projected squared distances to the latest candidate for first pivot. */
    final double[] toFirst;

    final List<double[]> columns = new ArrayList<>();

    /** The greatest size in {@link #toFirst}. */
    double greatest;

    Block(int start) {
      this.start = start;
      size = Math.min(blockSize, store.size() - start);
      toFirst = new double[size];
    }

    double[] point(int row, int dimensions) {
      double[] point = new double[dimensions];
      for (int axis = 0; axis < dimensions; axis++) {
        point[axis] = columns.get(axis)[row - start];
      }
      return point;
    }
  }
}
