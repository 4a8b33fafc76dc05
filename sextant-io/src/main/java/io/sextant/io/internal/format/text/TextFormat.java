package io.sextant.io.internal.format.text;

import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import java.io.IOException;

/** The formats of plain text, which have no signature. {@link Sniffer} tells them apart. */
public enum TextFormat implements LineFormat {
  LINES,
  CSV,
  TSV,
  HEX,
  VECTORS;

  @Override
  public Records<?> open(Input input, ReadOptions options) throws IOException {
    return switch (this) {
      case LINES -> LineRows.openLines(input, options);
      case CSV -> DelimitedRows.openCsv(input, options);
      case TSV -> DelimitedRows.openTsv(input, options);
      case HEX -> LineRows.openHex(input, options);
      case VECTORS -> LineRows.openVectors(input, options);
    };
  }
}
