package io.sextant.embed;

import io.sextant.internal.embed.Lp;
import io.sextant.internal.embed.lipschitz.LipschitzMapping;
import io.sextant.internal.embed.lipschitz.ReferenceSets;
import io.sextant.internal.pivot.CheckedSelector;
import io.sextant.internal.pivot.Subset;
import io.sextant.metric.Metric;
import io.sextant.pivot.PivotSelector;
import io.sextant.pivot.PivotSelectors;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Gives an object one coordinate for each of k reference sets: its distance to the set's nearest
 * member, over k^(1/p). No such distance changes by more than the object moves, so the Lp distance
 * between coordinates is contractive under every true metric (Linial, London and Rabinovich, 1995).
 * With sets of one object and an infinite p, this is the pivot space.
 *
 * <p>Transforming measures every member of every set. {@link ContractiveSparseMap} gets the same
 * kind of coordinates with fewer calls. Every factory throws {@link IllegalArgumentException} for a
 * distance that does not promise the triangle inequality.
 */
public final class Lipschitz<T> extends FittedEmbedding<T> implements ContractiveEmbedding<T> {
  /**
   * How the sets are drawn and the coordinates compared.
   *
   * @param p of the Lp distance, from 1 to infinity; a larger one keeps more of the true distance
   * @param largestSet the sets' sizes rise evenly through the powers of two, from 2 up to this or
   *     half the objects
   */
  public record Options(double p, int largestSet) {
    /** Checks the arguments. */
    public Options {
      Lp _ = new Lp(p);
      ReferenceSets.checkCap(largestSet);
    }

    /** Returns an infinite p, and sets of up to 32 objects. */
    public static Options defaults() {
      return new Options(Double.POSITIVE_INFINITY, ReferenceSets.USUAL_CAP);
    }

    /** Returns a copy with another p. */
    public Options withP(double p) {
      return new Options(p, largestSet);
    }

    /** Returns a copy with another cap on a set's size. */
    public Options withLargestSet(int largestSet) {
      return new Options(p, largestSet);
    }
  }

  private final LipschitzMapping sets;

  private Lipschitz(Metric<T> metric, List<T> references, LipschitzMapping sets, long fitCalls) {
    super(Requirement.TRUE_METRIC.check(metric), references, sets, fitCalls, null);
    this.sets = sets;
  }

  /** Draws {@code dimensions} random sets, with the default options. This makes no call. */
  public static <T> Lipschitz<T> fit(
      Collection<? extends T> items, Metric<T> metric, int dimensions) {
    return fit(items, metric, Fit.to(dimensions), Options.defaults());
  }

  /** Draws a random set for each dimension. This makes no call. */
  public static <T> Lipschitz<T> fit(
      Collection<? extends T> items, Metric<T> metric, Fit fit, Options options) {
    Training<T> data = Training.of(items, metric, fit);
    ReferenceSets sets =
        ReferenceSets.spread(data.size(), fit.dimensions(), options.largestSet(), data.random());
    return over(sets, data.items(), metric, options.p(), 0);
  }

  /**
   * Draws Linial's whole family: ⌊log₂ n⌋ sets of each size 2, 4, … up to n. Its distortion is
   * O(log n) with high probability, but transforming one object measures nearly all n.
   */
  public static <T> Lipschitz<T> fitFullFamily(
      Collection<? extends T> items, Metric<T> metric, double p, long seed) {
    Training<T> data = Training.of(items, metric, Fit.to(1).withSeed(seed));
    return over(ReferenceSets.full(data.size(), data.random()), data.items(), metric, p, 0);
  }

  /** Fits a pivot space, with {@link PivotSelectors#greedy} pivots. */
  public static <T> Lipschitz<T> fitPivots(
      Collection<? extends T> items, Metric<T> metric, int dimensions) {
    return fitPivots(items, metric, Fit.to(dimensions), PivotSelectors.greedy());
  }

  /** Fits a pivot space: {@link #ofPivots} with the pivots that {@code selector} chooses. */
  public static <T> Lipschitz<T> fitPivots(
      Collection<? extends T> items, Metric<T> metric, Fit fit, PivotSelector selector) {
    Training<T> data = Training.of(items, Requirement.TRUE_METRIC.check(metric), fit);
    int[] rows = IntStream.range(0, data.size()).toArray();
    Subset<T> all = new Subset<>(data.distances(), rows, data.distances().workers());
    int count = Math.min(fit.dimensions(), rows.length);
    int[] chosen = new CheckedSelector(selector).select(all, count, data.random());
    return pivotSpace(data.at(chosen), metric, data.distances().calls());
  }

  /**
   * Returns the space in which an object's coordinates are its distances to {@code pivots}, and the
   * distance is the largest difference of coordinates.
   */
  public static <T> Lipschitz<T> ofPivots(List<? extends T> pivots, Metric<T> metric) {
    return pivotSpace(List.copyOf(pivots), metric, 0);
  }

  /** Returns the embedding with an axis for each of {@code sets}, none of which may be empty. */
  public static <T> Lipschitz<T> of(
      List<? extends Collection<? extends T>> sets, Metric<T> metric, double p) {
    List<T> members = sets.stream().<T>flatMap(Collection::stream).toList();
    return inTurn(members, sets.stream().mapToInt(Collection::size).toArray(), metric, p, 0);
  }

  private static <T> Lipschitz<T> pivotSpace(List<T> pivots, Metric<T> metric, long calls) {
    int[] sizes = new int[pivots.size()];
    Arrays.fill(sizes, 1);
    return inTurn(pivots, sizes, metric, Double.POSITIVE_INFINITY, calls);
  }

  private static <T> Lipschitz<T> inTurn(
      List<T> members, int[] sizes, Metric<T> metric, double p, long calls) {
    if (Arrays.stream(sizes).min().orElse(0) == 0) {
      throw new IllegalArgumentException("there must be an axis, and an object for each axis");
    }
    return over(ReferenceSets.consecutive(sizes), members, metric, p, calls);
  }

  private static <T> Lipschitz<T> over(
      ReferenceSets sets, List<T> items, Metric<T> metric, double p, long calls) {
    return new Lipschitz<>(
        metric, sets.references(items), new LipschitzMapping(sets, new Lp(p)), calls);
  }

  static <T> Lipschitz<T> restore(Metric<T> metric, List<T> references, double[][] state) {
    return new Lipschitz<>(metric, references, LipschitzMapping.restore(state), 0);
  }

  /** Returns each axis's reference set. */
  public List<List<T>> sets() {
    return sets.sets(references());
  }
}
