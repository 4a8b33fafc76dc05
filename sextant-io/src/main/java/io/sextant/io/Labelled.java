package io.sextant.io;

import java.util.List;

/** Objects that came from records, by the ids that a search or a join gives them. */
public interface Labelled {
  /**
   * What results show of an object's record.
   *
   * @param text the compared text as the file had it; empty if the objects are not texts
   * @param kept the cells of the kept columns
   */
  record Label(String id, String text, List<String> kept) {}

  /** Returns the number of objects. */
  long size();

  /** Returns whether the objects are texts or sequences. */
  boolean isText();

  /** Returns the names of the kept columns. */
  List<String> keptNames();

  /** Returns the type of the ids. The numbers of records are integers. */
  ColumnType idType();

  /** Returns the types of the kept columns. */
  List<ColumnType> keptTypes();

  /** Returns the label of the object that a hit or a pair calls {@code id}. */
  Label label(long id);
}
