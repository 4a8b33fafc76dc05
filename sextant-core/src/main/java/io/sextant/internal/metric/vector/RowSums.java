package io.sextant.internal.metric.vector;

import io.sextant.internal.kernel.vector.DistanceKernels;
import io.sextant.internal.kernel.vector.DistanceKernels.Norm;
import io.sextant.internal.kernel.vector.Reals;

/** Sums the terms of a query and packed rows, by the quickest kernel that gives the same double. */
final class RowSums {
  private final Vectors<?> vectors;
  private final Reals reals;
  private final DistanceKernels kernels;
  private final byte[] queryBytes;
  private double[] query = {};
  private boolean inBytes;

  RowSums(Vectors<?> vectors) {
    this.vectors = vectors;
    reals = vectors.reals();
    kernels = DistanceKernels.select(vectors.size(), vectors.dimensions());
    queryBytes = new byte[vectors.dimensions()];
  }

  void bind(double[] vector) {
    query = vector;
    Encoding encoding = vectors.encoding();
    inBytes =
        vectors.size() > 0 && encoding.size == Byte.BYTES && encoding.toBytes(query, queryBytes);
  }

  /** Returns the dot product. Between bytes, it follows exactly from the squared lengths. */
  double dot(int row, double querySquare, double rowSquare) {
    return inBytes
        ? (querySquare + rowSquare - sum(Norm.L2, row, Double.POSITIVE_INFINITY)) / 2
        : sum(Norm.DOT, row, Double.POSITIVE_INFINITY);
  }

  /** Returns whether the query and the rows are all bytes, whose sums are exact. */
  boolean inBytes() {
    return inBytes;
  }

  /** Returns the sum, or a part of it that is above {@code most}. */
  double sum(Norm norm, int row, double most) {
    long at = vectors.start(row);
    return inBytes && norm.suitsBytes()
        ? (double) kernels.sumToBytes(norm, queryBytes, vectors.column(), at, (long) most)
        : kernels.sumTo(norm, query, reals, at, most);
  }
}
