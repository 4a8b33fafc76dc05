package io.sextant.io;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The names and types of a result table's columns.
 *
 * {@snippet :
 * Header header = new Header().text("query_id", "match_id").integer("rank").number("distance");
 * }
 */
public final class Header {
  /** Which method of {@link TableWriter} fills a column. */
  public enum Type {
    TEXT,
    INTEGER,
    NUMBER
  }

  private final List<String> names = new ArrayList<>();
  private final List<Type> types = new ArrayList<>();

  /** Creates a header with no columns. */
  public Header() {}

  /** Adds columns of text. */
  public Header text(String... columns) {
    return add(Type.TEXT, columns);
  }

  /** Adds columns of whole numbers. */
  public Header integer(String... columns) {
    return add(Type.INTEGER, columns);
  }

  /** Adds columns of doubles. */
  public Header number(String... columns) {
    return add(Type.NUMBER, columns);
  }

  /** Returns the columns' names. */
  public List<String> names() {
    return Collections.unmodifiableList(names);
  }

  public Type type(int column) {
    return types.get(column);
  }

  private Header add(Type type, String... columns) {
    Collections.addAll(names, columns);
    types.addAll(Collections.nCopies(columns.length, type));
    return this;
  }
}
