package io.sextant.table.spec;

import java.util.Locale;

/** Which rows a join gives. A left record with nothing to compare is unmatched. */
public enum JoinKind {
  /** The pairs. */
  INNER,
  /** The pairs, and each unmatched left record with empty right cells. */
  LEFT,
  /** Only the unmatched left records. */
  ANTI;

  /** Returns the name in lower case. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
