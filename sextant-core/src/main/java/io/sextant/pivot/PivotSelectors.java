package io.sextant.pivot;

import io.sextant.internal.metric.edit.Typos;
import io.sextant.internal.pivot.CheckedSelector;
import io.sextant.internal.pivot.FarthestFirst;
import io.sextant.internal.pivot.GreedySelection;
import io.sextant.internal.pivot.Samples;
import io.sextant.internal.pivot.StatisticalSelection;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * The built-in ways to choose k pivots among n objects. Each one's {@code toString} is its name on
 * the command line.
 */
public final class PivotSelectors {
  private static final PivotSelector GREEDY = new Named("greedy", new GreedySelection());
  private static final PivotSelector RANDOM =
      new Named("random", (objects, count, random) -> Samples.draw(objects.size(), count, random));
  private static final PivotSelector FFT = new Named("fft", new FarthestFirst());
  private static final PivotSelector PCA = new Named("pca", StatisticalSelection::byPca);
  private static final PivotSelector COVARIANCE =
      new Named("covariance", StatisticalSelection::byCovariance);
  private static final PivotSelector CORRELATION =
      new Named("correlation", StatisticalSelection::byCorrelation);

  private static final PivotSelector INFORMATION =
      new Named("information", StatisticalSelection::byInformation);

  private PivotSelectors() {}

  /** Takes the pivots that most raise the lower bounds of sampled pairs of objects. */
  public static PivotSelector greedy() {
    return GREEDY;
  }

  /** Takes any k objects, with no distance call. */
  public static PivotSelector random() {
    return RANDOM;
  }

  /**
   * Farthest-first traversal: takes a random object, and then always the one farthest from those
   * taken. It costs (k − 1) n calls.
   */
  public static PivotSelector fft() {
    return FFT;
  }

  /**
   * Finds the principal axes of the distances to 30 k farthest-first candidates, and takes the
   * candidate that lies closest to each. A candidate costs n calls, so there are at most 480, or 2
   * k if that is more.
   */
  public static PivotSelector pca() {
    return PCA;
  }

  /**
   * Takes the object whose distances vary most, and then always the one whose largest absolute
   * covariance with any pivot is least.
   *
   * <p>Up to 10,000 objects, all are candidates, which costs n² / 2 calls and 4 n² bytes. Above
   * that, the candidates are those of {@link #pca}.
   */
  public static PivotSelector covariance() {
    return COVARIANCE;
  }

  /**
   * Starts as {@link #covariance} does, at the same cost. Then each pivot names the object least
   * correlated with it, and the one of these with the largest correlation is taken.
   */
  public static PivotSelector correlation() {
    return CORRELATION;
  }

  /**
   * Starts as {@link #covariance} does, among the candidates of {@link #pca}. Then it takes the one
   * whose distances any pivot's tell least about, by conditional entropy, which also sees a
   * dependence that is not linear.
   */
  public static PivotSelector information() {
    return INFORMATION;
  }

  /** Returns every built-in selector. */
  public static List<PivotSelector> all() {
    return List.of(GREEDY, RANDOM, FFT, PCA, COVARIANCE, CORRELATION, INFORMATION);
  }

  /**
   * Returns the built-in selector of a name, in any letter case.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static PivotSelector named(String name) {
    return all().stream()
        .filter(selector -> selector.toString().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() ->
            new IllegalArgumentException(
                "there is no pivot selection '" + name + "'; " + Typos.advice(name, all())));
  }

  private record Named(String name, PivotSelector selector) implements PivotSelector {
    @Override
    public int[] select(DistanceOracle objects, int count, RandomGenerator random) {
      return new CheckedSelector(selector).select(objects, count, random);
    }

    @Override
    public String toString() {
      return name;
    }
  }
}
