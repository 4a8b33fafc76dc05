package io.sextant.io.internal.record;

/** What a column does that is neither compared nor printed. */
public enum ColumnRole {
  SAME("`same`"),
  DIFFERENT("`different`"),
  WHERE("`where`"),
  COUNT("`count_column`"),
  PREFER("`prefer`"),
  /** All columns, whose one cell is the number of them that have a value. */
  COMPLETE("`prefer=complete`");

  public final String option;

  ColumnRole(String option) {
    this.option = option;
  }
}
