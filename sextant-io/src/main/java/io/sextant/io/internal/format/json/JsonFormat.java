package io.sextant.io.internal.format.json;

import io.sextant.io.internal.format.text.LineFormat;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import java.io.IOException;

/** JSON Lines, or one JSON array of records. */
public final class JsonFormat implements LineFormat {
  @Override
  public boolean recognises(Input input) throws IOException {
    // The first letter is tested here, so that other text loads no library.
    String head = input.head().stripLeading();
    return (head.startsWith("{") || head.startsWith("[")) && JsonRecords.recognises(head);
  }

  @Override
  public Records<?> open(Input input, ReadOptions options) throws IOException {
    return JsonTable.open(input, options);
  }
}
