package io.sextant.table.spec;

import java.util.Locale;

/** How a table's cells spell bit strings. */
public enum BitEncoding {
  /** Hex digits, or stored bytes and integers. */
  HEX,
  /** A whole number in decimal, which is a hash. */
  INTEGER;

  /** Returns the name in lower case. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
