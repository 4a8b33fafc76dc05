package io.sextant.internal.filter.embedding;

import io.sextant.embed.ContractiveEmbedding;
import io.sextant.internal.filter.Triangles;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.Violations;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.pivot.Samples;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A contractive embedding, and how far its rounded distances can be trusted as bounds. */
public final class EmbeddedBounds<T> {
  private static final int SAMPLED_ROWS = 12;

  /**
   * The error of coordinates, as a share of how far they lie from the data: a few floats' worth.
   */
  private static final double COORDINATE_ERROR = 0x1p-18;

  final ContractiveEmbedding<T> embedding;
  private final Triangles rounding;
  private final double[][] landmarks;

  /** The embedding's calls that have been reported. */
  private final AtomicLong reportedCalls;

  private EmbeddedBounds(
      ContractiveEmbedding<T> embedding,
      Triangles rounding,
      double[][] landmarks,
      AtomicLong reportedCalls) {
    this.embedding = embedding;
    this.rounding = rounding;
    this.landmarks = landmarks;
    this.reportedCalls = reportedCalls;
  }

  /** Fits to a sample of the rows, and checks the embedding on it. */
  static <T> EmbeddedBounds<T> fit(
      Distances<T> distances, ContractiveEmbedding<T> embedding, boolean whole, long seed) {
    return fit(distances, embedding, whole, seed, new AtomicLong(embedding.transformCalls()));
  }

  private static <T> EmbeddedBounds<T> fit(
      Distances<T> distances,
      ContractiveEmbedding<T> embedding,
      boolean whole,
      long seed,
      AtomicLong reportedCalls) {
    Store<T> store = distances.store();
    int[] sample = Samples.draw(store.size(), SAMPLED_ROWS, new SplittableRandom(seed));
    double[][] between = distances.distances(sample, sample);
    double[][] landmarks =
        IntStream.of(sample)
            .mapToObj(row -> embedding.transform(store.get(row)))
            .toArray(double[][]::new);
    EmbeddedBounds<T> bounds =
        new EmbeddedBounds<>(embedding, Triangles.fit(between, whole), landmarks, reportedCalls);
    for (int a = 0; a < sample.length; a++) {
      double slack = bounds.slack(landmarks[a]);
      for (int b = 0; b < sample.length; b++) {
        double bound = bounds.bound(embedding.distance(landmarks[a], landmarks[b]), slack);
        if (bound > between[a][b]) {
          throw Violations.stretched(
              store.get(sample[a]), store.get(sample[b]), between[a][b], bound);
        }
      }
    }
    return bounds;
  }

  /** Returns these bounds for other rows, unless those allow a fuller sample than these had. */
  EmbeddedBounds<T> suiting(Distances<T> distances, long seed) {
    return landmarks.length >= Math.min(SAMPLED_ROWS, distances.size())
        ? this
        : fit(distances, embedding, rounding.whole(), seed, reportedCalls);
  }

  /** Returns the embedding's calls since this was last asked. */
  long newCalls() {
    long total = embedding.transformCalls();
    return Math.max(0, total - reportedCalls.getAndAccumulate(total, Math::max));
  }

  double slack(double[] point) {
    double farthest = 0;
    for (double[] landmark : landmarks) {
      farthest = Math.max(farthest, embedding.distance(point, landmark));
    }
    return COORDINATE_ERROR * farthest;
  }

  /** Coordinates come from rounded distances, so the bound is lowered once for each side. */
  double bound(double embedded, double slack) {
    double bound = rounding.lowerBound(rounding.atLeast(rounding.atLeast(embedded)) - slack);
    return bound > 0 ? bound : 0;
  }

  /** Returns the embedded distance beyond which a row is farther than {@code cutoff}. */
  double reach(double cutoff, double slack) {
    return rounding.atMost(rounding.atMost(rounding.atMost(cutoff) + slack));
  }

  /** Returns whether an object's coordinates are the saved ones, but for rounding. */
  boolean agree(double[] point, double[] saved) {
    double size = Arrays.stream(saved).map(Math::abs).max().orElse(0);
    return point.length == saved.length
        && IntStream.range(0, point.length)
            .allMatch(i ->
                point[i] == saved[i] || Math.abs(point[i] - saved[i]) <= COORDINATE_ERROR * size);
  }

  void save(Saver out) {
    rounding.save(out);
    out.writeInt(landmarks.length);
    Arrays.stream(landmarks).forEach(out::writeDoubles);
  }

  public static <T> EmbeddedBounds<T> open(
      Loader in, ContractiveEmbedding<T> embedding, AtomicLong reportedCalls) {
    Triangles rounding = Triangles.open(in);
    double[][] landmarks = new double[in.readCount()][];
    Arrays.setAll(landmarks, _ -> in.readDoubles());
    return new EmbeddedBounds<>(embedding, rounding, landmarks, reportedCalls);
  }
}
