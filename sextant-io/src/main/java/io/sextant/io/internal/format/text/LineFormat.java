package io.sextant.io.internal.format.text;

import io.sextant.io.internal.format.Format;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.Input;

/** A format of text, which is copied line by line. */
public interface LineFormat extends Format {
  @Override
  default boolean isBinary() {
    return false;
  }

  @Override
  default Copier copier(Input input) {
    return input.notedCopier().orElse(LineCopier.of(input.encoding(), 0));
  }
}
