package io.sextant.cli.plugin;

/** A user's own Java file does not compile, does not fit, or threw. */
public final class UserCodeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The fix for an overflow of the stack. */
  public static final String MORE_STACK =
      "give threads more stack, as in SEXTANT_JAVA_OPTS=-Xss512m";

  UserCodeException(String message) {
    super(message);
  }
}
