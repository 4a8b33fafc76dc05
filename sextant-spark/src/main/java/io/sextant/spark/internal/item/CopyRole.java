package io.sextant.spark.internal.item;

/** What a copy does in its tile. */
public enum CopyRole {
  INDEXED,
  QUERY,
  BOTH
}
