package io.sextant;

import java.util.Locale;

/** How an index rules objects out. The plan changes the time, never the answer. */
public enum Plan {
  /** The plan that should be quickest, given the metric, the data and the expected queries. */
  AUTO,
  /** Measures every distinct object. It needs no build, and suits any distance. */
  SCAN,
  /** Keeps distances to a few objects, and spends as few calls as it can. For any true metric. */
  PIVOTS,
  /** A tree whose nodes have a few pivots each: small and quick to build. For any true metric. */
  MVP,
  /** Counts the features that a query shares with each object. For strings, sets and bits. */
  OVERLAP,

  /**
   * Looks up parts that near objects must share, in a table for each radius. For small radii on
   * strings and bits; other searches scan. {@link #AUTO} adds a table once queries repay it.
   */
  KEYS,
  /**
   * Compares short codes of vectors. When forced, they lie along the data's principal axes; {@link
   * #AUTO} may scan a byte for each coordinate instead.
   */
  PROJECTION,
  /**
   * Splits the radius of a weighted sum among its fields, and searches each through a filter of its
   * own. For sums with a built-in metric on strings, sets, bits or vectors.
   */
  FIELDS,

  /** Walks a trie of the texts' starts. For edits to a prefix. */
  TRIE,

  /**
   * Looks up where pieces of the query lie, and measures only around those places. For edits to any
   * run of long texts.
   */
  SEEDS,

  /** Ranks by a contractive embedding. It is the plan of an index that was started from one. */
  EMBEDDING,

  /**
   * Reads lists of the objects that have each term, rarest first. For TF-IDF, sparse vectors and
   * shingles.
   */
  POSTINGS;

  /** Returns the name in lower case, as the command line spells it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
