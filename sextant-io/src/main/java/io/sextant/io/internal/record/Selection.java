package io.sextant.io.internal.record;

import java.util.List;

/**
 * The columns that the settings chose in one file.
 *
 * @param subject what is compared, such as "the column 'name'"; empty if there are no columns
 * @param compared the names of the compared columns, which are made up if there is no header
 * @param kept likewise for the kept columns
 * @param names the compared columns of each field, or nothing if no header names them
 * @param same the number of columns in which records must agree
 * @param different the number of columns in which they must differ
 * @param conditions those whose columns the file has, in the order of the cells for their role
 * @param lacksKept whether a second file lacks a column that was to be kept
 */
public record Selection(
    String subject,
    List<String> compared,
    List<String> kept,
    List<List<String>> names,
    int same,
    int different,
    List<Condition> conditions,
    boolean lacksKept) {
  /** Of a file that is no table. */
  public static final Selection NONE =
      new Selection("", List.of(), List.of(), List.of(), 0, 0, List.of(), false);
}
