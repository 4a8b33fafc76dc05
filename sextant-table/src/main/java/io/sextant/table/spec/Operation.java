package io.sextant.table.spec;

import java.util.Locale;

/** What can be done with a table. Each takes some of the {@linkplain Setting settings}. */
public enum Operation {
  /** {@code Sextant.search}. */
  SEARCH,
  /** {@code Sextant.join} and {@code Sextant.selfJoin}. */
  JOIN,
  /** {@code Sextant.cluster}. */
  CLUSTER,
  /** {@code Sextant.dedupe}. */
  DEDUPE,
  /** {@code Sextant.pick}. */
  PICK,
  /** {@code Sextant.profile}. */
  PROFILE,
  /** {@code Sextant.embed}. */
  EMBED,
  /** {@code Sextant.compareEmbeddings}. */
  COMPARE_EMBEDDINGS,
  /** {@code Sextant.comparePivots}. */
  COMPARE_PIVOTS,
  /** {@code Sextant.buildIndex}. */
  INDEX_BUILD,
  /** {@code Sextant.addToIndex}. */
  INDEX_ADD,
  /** The operations on a saved index that read no table. */
  INDEX;

  /** Returns the name as messages give it, such as {@code compare_pivots}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
