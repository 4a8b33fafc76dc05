package io.sextant.io.internal.format;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.Input;
import java.io.IOException;

/**
 * An input format. To add one, implement this and add a constant to {@code InputFormat}.
 *
 * <p>Every implementation is loaded at start-up. So it must leave all use of a library to another
 * class, which is loaded only when such a file turns up.
 */
public interface Format {
  /** Returns whether this is not text. */
  default boolean isBinary() {
    return true;
  }

  /**
   * Says whether the input starts as this format does, and uses none of it up. A binary format's
   * signature overrides the file's extension, and the extension overrides the look of text.
   */
  default boolean recognises(Input input) throws IOException {
    return false;
  }

  /** Starts to read the records. */
  Records<?> open(Input input, ReadOptions options) throws IOException;

  /** Returns how to copy an input that was just opened, or refuses to. */
  default Copier copier(Input input) throws InputException {
    return input
        .notedCopier()
        .orElseThrow(() ->
            new InputException(
                input.name(),
                "`dedupe()` cannot copy this format, whose other arrays may number the rows;"
                    + " `cluster()` gives the rows to keep"));
  }
}
