package io.sextant.internal.metric;

import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.MetricViolationException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Saved distances between a few objects, which show whether a file is opened with another metric.
 */
public final class SpotChecks {
  /** Measures the objects that have two numbers. */
  @FunctionalInterface
  public interface PairDistance {
    double distance(int a, int b);
  }

  /** A user's function may round differently on another machine, even in float. */
  private static final double TOLERANCE = 1e-6;

  /** Opening waits for these calls, and for the check of each block of the file that they read. */
  private static final int STORE_CHECKS = 8;

  private static final int MOST_CHECKS = 64;

  /** For each check, the numbers of two objects and their distance. */
  private final double[] triples;

  /** Takes what {@link #triples} returned. */
  public SpotChecks(double[] triples) {
    this.triples = Arrays.copyOf(triples, 3 * Math.min(triples.length / 3, MOST_CHECKS));
  }

  /** Measures up to 64 pairs among {@code size} objects. */
  public static SpotChecks of(int size, PairDistance ruler) {
    return among(IntStream.range(0, size).toArray(), MOST_CHECKS, ruler);
  }

  /** Measures pairs of rows from all over a store, since neighbouring rows tend to be alike. */
  static SpotChecks of(Store<?> store) {
    // Rows that hold the queries may be chromosomes, which would take hours to compare.
    int most = store.infixes().isPresent() ? 0 : STORE_CHECKS;
    int[] rows = new int[Math.min(store.size(), most)];
    Arrays.setAll(rows, i -> (int) ((2L * i + 1) * store.size() / (2L * rows.length)));
    return among(rows, STORE_CHECKS, rulerOf(store));
  }

  /** Pairs each member with the next one, then with the one after that, while checks last. */
  private static SpotChecks among(int[] members, int most, PairDistance ruler) {
    int size = members.length;
    DoubleStream.Builder triples = DoubleStream.builder();
    for (int check = 0; check < Math.min(most, size * (size - 1L) / 2); check++) {
      int a = members[check % size];
      int b = members[(check % size + 1 + check / size) % size];
      try {
        double distance = ruler.distance(a, b);
        triples.add(a).add(b).add(distance);
      } catch (InvalidObjectException _) {
        // Two rows from outside a distance matrix have no distance, and so make no check.
      }
    }
    return new SpotChecks(triples.build().toArray());
  }

  private static <T> PairDistance rulerOf(Store<T> store) {
    Scorer<T> scorer = store.asSaved().newScorer();
    return (a, b) -> {
      scorer.bind(scorer.get(a));
      return scorer.distance(b, Double.POSITIVE_INFINITY);
    };
  }

  public double[] triples() {
    return triples.clone();
  }

  public void save(Saver out) {
    out.writeDoubles(triples);
  }

  /** Reads the checks of a store that has {@code size} rows. */
  public static SpotChecks open(Loader in, int size) {
    SpotChecks checks = new SpotChecks(in.readDoubles());
    in.require(checks.lieWithin(size), "a spot check is of a row that it lacks");
    return checks;
  }

  /** Returns whether all objects' numbers are from 0 up to {@code size}. */
  public boolean lieWithin(int size) {
    for (int at = 0; at < triples.length; at++) {
      if (at % 3 < 2 && !(triples[at] >= 0 && triples[at] < size)) {
        return false;
      }
    }
    return true;
  }

  /** Returns how the store's metric differs from the one that made the checks, if it does. */
  public Optional<String> mismatch(Store<?> store) {
    return mismatch(rulerOf(store));
  }

  /** Returns a clause on the first distance that differs by more than rounding, if one does. */
  public Optional<String> mismatch(PairDistance ruler) {
    for (int at = 0; at < triples.length; at += 3) {
      double saved = triples[at + 2];
      double now;
      try {
        now = ruler.distance((int) triples[at], (int) triples[at + 1]);
      } catch (InvalidObjectException | MetricViolationException _) {
        return Optional.of("two of the saved objects can no longer be measured");
      }
      if (!(now == saved || Math.abs(now - saved) <= TOLERANCE * Math.min(now, saved))) {
        return Optional.of("two of the saved objects were " + saved + " apart, and now are " + now);
      }
    }
    return Optional.empty();
  }
}
