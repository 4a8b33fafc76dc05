package io.sextant.io.internal.record;

/** What a column does that is neither compared nor printed. */
public enum ColumnRole {
  SAME("`same`"),
  DIFFERENT("`different`"),
  COUNT("`count_column`");

  public final String option;

  ColumnRole(String option) {
    this.option = option;
  }
}
