package io.sextant.io.internal.format.parquet;

import io.sextant.io.internal.format.Format;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import java.io.IOException;

/** A Parquet file, or a folder of them. */
public final class ParquetFormat implements Format {
  @Override
  public boolean recognises(Input input) throws IOException {
    return input.startsWith("PAR1\u0015"); // PAR1 alone is a gene. A Thrift field follows.
  }

  @Override
  public Records<?> open(Input input, ReadOptions options) throws IOException {
    return ParquetRows.open(input, options);
  }
}
