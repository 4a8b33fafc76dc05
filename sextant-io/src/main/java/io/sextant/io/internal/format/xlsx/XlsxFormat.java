package io.sextant.io.internal.format.xlsx;

import io.sextant.io.internal.format.Format;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import java.io.IOException;

/** An Excel workbook. */
public final class XlsxFormat implements Format {
  @Override
  public boolean recognises(Input input) throws IOException {
    // Any zip or older Office file is accepted, so that its refusal can say what to do.
    return input.startsWith("PK\3\4") || input.startsWith("\u00d0\u00cf\u0011\u00e0");
  }

  @Override
  public Records<?> open(Input input, ReadOptions options) throws IOException {
    return Xlsx.open(input, options);
  }
}
