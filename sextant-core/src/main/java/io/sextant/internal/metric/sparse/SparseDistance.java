package io.sextant.internal.metric.sparse;

/** The distances between sparse vectors, and what a cosine proves of each. */
public enum SparseDistance {
  COSINE,
  EUCLIDEAN,
  INNER_PRODUCT;

  /** A sum of up to 2^31 products rounds by less than this share of the lengths' product. */
  private static final double ROUNDING = 0x1p-20;

  /** Returns the cosine distance or the negated product. A vector of zeros has a cosine of 0. */
  double ofProduct(double dot, double square, double otherSquare) {
    if (this == INNER_PRODUCT) {
      return 0 - dot;
    }
    double lengths = Math.sqrt(square * otherSquare);
    return lengths == 0 ? 1 : Math.clamp((lengths - dot) / lengths, 0, 2);
  }

  /** Returns a cosine that a row needs, if no row's squared length is above {@code mostSquare}. */
  double leastCosine(double square, double mostSquare, double cutoff) {
    return switch (this) {
      case COSINE -> 1 - cutoff - ROUNDING;
      case EUCLIDEAN -> {
        // The ball around the query lies in the cone whose sine is the radius over its length.
        double squared = 1 - cutoff * cutoff / square - ROUNDING;
        yield squared > 0 ? Math.sqrt(squared) - ROUNDING : -1;
      }
      case INNER_PRODUCT -> cutoff < 0 ? -cutoff / Math.sqrt(square * mostSquare) - ROUNDING : -1;
    };
  }

  /** Returns the least distance at a cosine of at most {@code cosine}, which is not negative. */
  double bound(double square, double otherSquare, double cosine) {
    // With no term of the same sign in common, no rounding can make the product positive.
    if (this == COSINE) {
      return Math.max(0, 1 - cosine * (1 + ROUNDING));
    }
    double dot = cosine * (1 + ROUNDING) * Math.sqrt(square * otherSquare);
    return this == INNER_PRODUCT
        ? 0 - dot
        : Math.sqrt(Math.max(0, (square + otherSquare) * (1 - ROUNDING) - 2 * dot));
  }
}
