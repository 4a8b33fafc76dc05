package io.sextant.internal.metric.term;

import java.util.function.BiConsumer;

/**
 * A view of each object as a sparse vector, where the cosine of two vectors bounds their distance.
 * Terms are numbered from 0, roughly from the commonest to the rarest.
 */
public interface TermVectors<T> {
  int termCount();

  /** Returns the mean number of terms in a row. */
  double meanTerms();

  /** Returns whether any row may have a negative value. */
  boolean isSigned();

  /** Reads one row at a time. */
  interface RowReader {
    void read(int row, TermVector out);
  }

  /** Returns a reader of rows for one thread. */
  RowReader newRowReader();

  /** Returns a reader of queries for one thread. */
  BiConsumer<T, TermVector> newQueryReader();

  /**
   * Returns a cosine that every row within {@code cutoff} reaches, with rounding allowed for. The
   * cosine with a vector of zeros counts as 0.
   */
  double leastCosine(double querySquare, double cutoff);

  /** Returns the least distance of a row whose cosine is at most {@code cosine}, from 0 up. */
  double bound(double querySquare, int row, double cosine);

  /** Returns whether the bound at a cosine of 0 is the distance, if the two share no term. */
  boolean isBoundExactIfDisjoint();
}
