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
  /**
   * What a column holds. {@link TableWriter#typed} fills those that have no method of their own.
   */
  public enum Type {
    TEXT,
    INTEGER,
    NUMBER,
    /** Whole numbers from 0, of 64 bits. */
    UNSIGNED,
    DECIMAL,
    BOOLEAN,
    DATE,
    /** A date and a time, in no zone. */
    TIMESTAMP,
    /** A date and a time in UTC. */
    INSTANT
  }

  private final List<String> names = new ArrayList<>();
  private final List<ColumnType> types = new ArrayList<>();

  /** Creates a header with no columns. */
  public Header() {}

  /** Adds columns of text. */
  public Header text(String... columns) {
    return add(ColumnType.TEXT, columns);
  }

  /** Adds columns of whole numbers. */
  public Header integer(String... columns) {
    return add(ColumnType.INTEGER, columns);
  }

  /** Adds columns of doubles. */
  public Header number(String... columns) {
    return add(ColumnType.NUMBER, columns);
  }

  /** Returns the columns' names. */
  public List<String> names() {
    return Collections.unmodifiableList(names);
  }

  public Type type(int column) {
    return types.get(column).kind();
  }

  /** Returns a column's type, with the digits of a decimal or a timestamp. */
  public ColumnType columnType(int column) {
    return types.get(column);
  }

  /** Adds columns of any type. */
  public Header add(ColumnType type, String... columns) {
    Collections.addAll(names, columns);
    types.addAll(Collections.nCopies(columns.length, type));
    return this;
  }
}
