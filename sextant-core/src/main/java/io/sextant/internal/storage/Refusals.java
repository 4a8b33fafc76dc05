package io.sextant.internal.storage;

import io.sextant.storage.IndexException;
import io.sextant.storage.IndexException.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The usual wordings of an {@link IndexException}. */
public final class Refusals {
  private Refusals() {}

  /** Returns a {@link Problem#CORRUPT}, where {@code how} is like "the file is cut short". */
  public static IndexException corrupt(Path path, String how) {
    return new IndexException(
        path, Problem.CORRUPT, "the index is corrupt: " + how + ". Copy or build it again.");
  }

  /** Returns a {@link Problem#TOO_NEW}, where {@code feature} is like "format version 2". */
  public static IndexException tooNew(Path path, String feature) {
    return new IndexException(
        path, Problem.TOO_NEW, "the index has " + feature + ", and needs a newer Sextant.");
  }

  /** Returns a failure as a search or a change throws it, with the same message. */
  public static UncheckedIOException unchecked(IOException failure) {
    return new UncheckedIOException(failure.getMessage(), failure);
  }
}
