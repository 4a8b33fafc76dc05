package io.sextant.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/**
 * Says why a saved index cannot be used. The message names the file or folder.
 *
 * <p>Files are checked as they are first read, so a search may be the first to meet damage. It then
 * throws an {@link UncheckedIOException} with this exception as its cause.
 */
public final class IndexException extends IOException {
  private static final long serialVersionUID = 1;

  /** What is wrong. */
  public enum Problem {
    /** The file or folder is of another kind. */
    NOT_AN_INDEX,
    /** The format is older than any that this release reads. */
    TOO_OLD,
    /** A later release wrote the index, in a format or with a feature that this one lacks. */
    TOO_NEW,
    /** A file is missing, or was cut short, changed or replaced. */
    CORRUPT,
    /** The index was built under another metric. */
    OTHER_METRIC,
    /** The index's objects were saved by another codec. */
    OTHER_CODEC,
    /** Another writer has the index open. */
    LOCKED,
    /** The index's files were changed by someone else while this writer had it open. */
    CHANGED
  }

  private final Problem problem;

  /** Makes an exception whose message is the path and then {@code what}. */
  public IndexException(Path path, Problem problem, String what) {
    super(path + ": " + what);
    this.problem = problem;
  }

  /** Returns what is wrong. */
  public Problem problem() {
    return problem;
  }
}
