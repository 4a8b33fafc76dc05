package io.sextant.io.internal.format.hdf5;

import io.sextant.io.internal.format.Format;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import java.io.IOException;

/** An HDF5 file. */
public final class Hdf5Format implements Format {
  @Override
  public boolean recognises(Input input) throws IOException {
    return input.startsWith("\u0089HDF\r\n\u001a\n");
  }

  @Override
  public Records<?> open(Input input, ReadOptions options) throws IOException {
    return Hdf5.open(input, options);
  }
}
