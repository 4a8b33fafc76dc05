package io.sextant.cli;

/** A file that could be read, or named, but does not suit the command. */
final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadInput(String message) {
    super(message);
  }

  BadInput(Object file, String problem) {
    super(file + ": " + problem);
  }
}
