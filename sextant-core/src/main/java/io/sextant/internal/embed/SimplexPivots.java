package io.sextant.internal.embed;

import static io.sextant.internal.embed.Simplex.square;

import io.sextant.internal.algebra.Ranking;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.Violations;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.pivot.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses the pivots of a {@link Simplex} from all the distances within a sample. The first is the
 * most central object. Each next one is that whose axis spreads the sample most, so that the axes
 * come close to principal ones. It stops when all remaining heights are too small for an axis.
 */
public final class SimplexPivots {
  private static final int LARGEST_SAMPLE = 256;

  /** The sample may cost about one in this many of the calls of a build with all its pivots. */
  private static final int SAMPLE_SHARE = 8;

  /** Rounding shows only once the heights are small, so the sample is always tried this deep. */
  private static final int LEAST_DEPTH = 12;

  // The sample is tried with ever larger lifts until it embeds. The simplex gets one step more.
  private static final double LEAST_NOISE = 0x1p-24;
  private static final double MOST_NOISE = 0x1p-12;
  private static final double NOISE_STEP = 8;

  /** A squared height of fewer lifts than this has vanished. */
  private static final double VANISHED = 16;

  /** Below this, squares underflow inside a user's function. */
  private static final double LEAST_UNIT = 1e-145;

  private final Store<?> store;
  private final int[] sample;
  private final double[][] between;
  private final int origin;
  private final double unit;

  /** The places in the sample of the objects that are not {@link Simplex#FAR}. */
  private final int[] near;

  private final double[] exposures;

  /** Dot products of the lifted sample, less what the axes so far explain. */
  private final double[][] residual;

  private final List<Integer> chosen = new ArrayList<>();
  private double noise = LEAST_NOISE;

  /** Chooses from 1 to {@code most} pivots among rows, of which there must be some. */
  public SimplexPivots(Distances<?> distances, int most, RandomGenerator random) {
    store = distances.store();
    double affordable = Math.sqrt((double) most * store.size() / SAMPLE_SHARE);
    int depth = Math.max(most, LEAST_DEPTH);
    int size = Math.max(2 * depth, (int) Math.min(LARGEST_SAMPLE, affordable));
    sample = Samples.draw(store.size(), size, random);
    between = distances.matrix("choosing pivots", sample, sample);
    double[] spreads = Arrays.stream(between).mapToDouble(SimplexPivots::usual).toArray();
    origin = Ranking.of(spreads)[0];
    unit = Math.max(LEAST_UNIT, spreads[origin]);
    near = places().filter(i -> between[i][origin] / unit < Simplex.FAR).toArray();
    exposures = places().mapToDouble(i -> Simplex.exposure(between[i][origin] / unit)).toArray();
    residual = new double[sample.length][sample.length];
    checkSymmetry();
    for (List<Integer> misfits = choose(depth); !misfits.isEmpty(); misfits = choose(depth)) {
      if (noise >= MOST_NOISE) {
        throw Violations.notHilbert(
            Stream.concat(misfits.stream(), chosen.stream()).distinct().map(this::object).toList());
      }
      noise *= NOISE_STEP;
    }
    chosen.subList(Math.min(most, chosen.size()), chosen.size()).clear();
  }

  /** Returns the pivots' rows, in order. */
  public int[] rows() {
    return chosen.stream().mapToInt(place -> sample[place]).toArray();
  }

  public Simplex simplex() {
    return mapping().simplex;
  }

  public SimplexMapping mapping() {
    double[][] sides =
        chosen.stream()
            .map(a -> chosen.stream().mapToDouble(b -> between[a][b]).toArray())
            .toArray(double[][]::new);
    return new SimplexMapping(sides, unit, noise * NOISE_STEP);
  }

  private IntStream places() {
    return IntStream.range(0, sample.length);
  }

  /** Returns the upper quartile, which neither copies of one object nor a few outliers can move. */
  private static double usual(double[] distances) {
    double[] finite =
        Arrays.stream(distances).filter(d -> d > 0 && d < Double.MAX_VALUE).sorted().toArray();
    return finite.length == 0 ? 1 : finite[finite.length * 3 / 4];
  }

  private void checkSymmetry() {
    for (int a : near) {
      if (square(between[a][a] / unit) > MOST_NOISE * exposures[a]) {
        throw Violations.notZero(object(a), between[a][a]);
      }
      for (int b : near) {
        double excess = square(between[a][b] / unit) - square(between[b][a] / unit);
        if (excess > MOST_NOISE * (exposures[a] + exposures[b])) {
          throw Violations.asymmetry(object(a), object(b), between[a][b], between[b][a]);
        }
      }
    }
  }

  /**
   * Chooses the pivots from the start. Returns objects that do not embed together with the pivots,
   * if any.
   */
  private List<Integer> choose(int most) {
    chosen.clear();
    chosen.add(origin);
    for (int a : near) {
      for (int b : near) {
        residual[a][b] = (lifted(a, origin) + lifted(b, origin) - lifted(a, b)) / 2;
      }
    }
    for (int pivot = widest(); pivot >= 0 && chosen.size() < most; pivot = widest()) {
      chosen.add(pivot);
      double[] axis = residual[pivot].clone();
      for (int a : near) {
        double share = axis[a] / axis[pivot];
        for (int b = 0; b < axis.length; b++) {
          residual[a][b] -= share * axis[b];
        }
        if (!(residual[a][a] >= 0) && !chosen.contains(a)) {
          return List.of(a);
        }
      }
    }
    return pairNearerThanItsCodes();
  }

  /** Makes the test that a search depends on: no dot product exceeds the product of the heights. */
  private List<Integer> pairNearerThanItsCodes() {
    int[] others = Arrays.stream(near).filter(place -> !chosen.contains(place)).toArray();
    for (int a : others) {
      for (int b : others) {
        if (!(square(residual[a][b]) <= residual[a][a] * residual[b][b])) {
          return List.of(a, b);
        }
      }
    }
    return List.of();
  }

  private double lifted(int a, int b) {
    return a == b ? 0 : square(between[a][b] / unit) + noise * (exposures[a] + exposures[b]);
  }

  /** Returns the object whose axis spreads the others most, or -1 if all heights have vanished. */
  private int widest() {
    double least = VANISHED * Simplex.liftFactor(chosen.size(), noise * NOISE_STEP);
    int widest = -1;
    double greatest = Double.NEGATIVE_INFINITY;
    for (int candidate : near) {
      double squaredHeight = residual[candidate][candidate];
      if (squaredHeight > least * exposures[candidate]) {
        // The added term penalises a low height, which the lifts would blur.
        double spread = spread(candidate) / (squaredHeight + least * exposures[candidate]);
        if (spread > greatest) {
          greatest = spread;
          widest = candidate;
        }
      }
    }
    return widest;
  }

  /** Returns the scatter of the sample's dot products with an object. Outliers count for little. */
  private double spread(int candidate) {
    double weights = 0;
    double sum = 0;
    double squares = 0;
    for (int other : near) {
      double weight = 1 / exposures[other];
      double product = residual[candidate][other];
      weights += weight;
      sum += weight * product;
      squares += weight * product * product;
    }
    return squares - sum * sum / weights;
  }

  private Object object(int place) {
    return store.get(sample[place]);
  }
}
