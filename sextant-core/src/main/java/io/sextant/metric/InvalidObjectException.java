package io.sextant.metric;

/** A metric cannot measure an object: a vector holds NaN, for instance, or has the wrong length. */
public final class InvalidObjectException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String noun;
  private final long position;
  private final String reason;

  /**
   * Creates the exception for an object that stands alone.
   *
   * @param reason what is wrong, as a clause that can follow "the object"
   */
  public InvalidObjectException(String reason) {
    this("object", -1, reason);
  }

  private InvalidObjectException(String noun, long position, String reason) {
    super((position < 0 ? "the " + noun : noun + " " + position) + " " + reason);
    this.noun = noun;
    this.position = position;
    this.reason = reason;
  }

  /** Returns the same fault for the {@code noun} at {@code position} of a list. */
  public InvalidObjectException at(String noun, long position) {
    return new InvalidObjectException(noun, position, reason);
  }

  /** Returns whether the object is a query, or on the left of a join of two sides. */
  public boolean isOfQuery() {
    return noun.equals("query");
  }

  /** Returns the object's position among the items or the batch's queries, or -1 if alone. */
  public long position() {
    return position;
  }

  /** Returns what is wrong, such as "has 3 numbers where the data has 2". */
  public String reason() {
    return reason;
  }
}
