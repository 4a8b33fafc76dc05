package io.sextant.internal.metric.vector;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.vector.DistanceKernels.Norm;
import io.sextant.internal.kernel.vector.SieveKernels;
import io.sextant.internal.metric.Sieve;

/** Scans under Manhattan or Chebyshev distance, for which no projection is tight. */
record NormSieve<T>(SieveKernels kernels, Norm norm, Vectors<T> vectors) implements Sieve<T> {
  @Override
  public double nanosPerRow() {
    return DistanceCosts.NORM_SIEVE.of((double) vectors.rowBytes());
  }

  @Override
  public void sift(T query, int firstRow, int count, double limit, long[] out) {
    double[] numbers = vectors.newReader().readQuery(query);
    kernels.sift(norm, numbers, vectors.reals(), vectors.start(firstRow), count, limit, out);
  }
}
