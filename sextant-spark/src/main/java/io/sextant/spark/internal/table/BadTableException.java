package io.sextant.spark.internal.table;

/** A table that cannot be read, where Spark's interfaces allow no checked exception. */
public final class BadTableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadTableException(String message) {
    super(message);
  }

  public BadTableException(String place, String problem) {
    super(place + ": " + problem);
  }
}
