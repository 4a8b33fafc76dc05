package io.sextant.spark.internal.join;

/** What a copy does in its tile. */
enum Role {
  INDEXED,
  ASKING,
  BOTH
}
