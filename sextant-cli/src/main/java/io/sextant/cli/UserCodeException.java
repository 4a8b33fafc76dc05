package io.sextant.cli;

/** A user's own Java file does not compile, does not fit, or threw. */
public final class UserCodeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UserCodeException(String message) {
    super(message);
  }
}
