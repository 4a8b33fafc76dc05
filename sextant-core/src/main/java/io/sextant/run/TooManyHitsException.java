package io.sextant.run;

/** A call found more hits than it was allowed to, and was stopped before it listed them. */
public final class TooManyHitsException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  /** Makes an exception for a call that may find {@code most} hits. */
  public TooManyHitsException(long most) {
    super("the search has more than " + most + " hits");
  }
}
