package io.sextant.metric;

/** Something that a distance promises about itself. An index picks its plan from these. */
public enum Fact {
  /**
   * The distance is symmetric, zero from an object to itself, and obeys the triangle inequality.
   * Pivots rely on this.
   */
  TRIANGLE_INEQUALITY,
  /**
   * The objects could be placed in a Hilbert space at just these distances, as under Euclidean,
   * Mahalanobis and Jensen-Shannon distance, but not Manhattan or edit distance. Pivots then bound
   * a distance together rather than one by one, which takes far fewer calls.
   */
  EMBEDS_IN_HILBERT_SPACE,
  /** Every distance is a whole number, which lets bounds be rounded up. */
  WHOLE_NUMBERS,
  /**
   * 1 minus the distance is a similarity that people quote, as with Tanimoto's. A search can then
   * ask for a least similarity. If the distance is a fraction, work it out by one division of whole
   * numbers, such as {@code (all - shared) / all}: {@link Similarity} then loses nothing.
   */
  HAS_SIMILARITY,
  /**
   * With {@link #HAS_SIMILARITY}: the similarity is the negative of the distance, and either may be
   * any number. Only the built-in {@linkplain Metrics#innerProduct inner product} has this.
   */
  NEGATED_SIMILARITY,
  /**
   * Vectors may differ in length, as time series do. The command line then accepts a file whose
   * rows are ragged.
   */
  ANY_LENGTH,
  /** Several threads may call the distance at once. Without this, calls never overlap. */
  THREAD_SAFE,
  /**
   * The calls are the whole cost of a search. An index then makes as few as it can, and never times
   * the function, so the same data and seed always take the same calls.
   */
  COSTLY
}
