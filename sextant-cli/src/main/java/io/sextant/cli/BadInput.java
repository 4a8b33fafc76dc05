package io.sextant.cli;

/** A file that could be read, or named, but does not suit the command. */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadInput(String message) {
    super(message);
  }

  public BadInput(Object file, String problem) {
    super(file + ": " + problem);
  }
}
