package io.sextant.io.internal.format;

import io.sextant.io.Source;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.run.Progress;
import java.io.IOException;

/** What a {@link Format} is to a file, for data that a front end holds in memory. */
public interface InMemory extends Source.Memory {
  /** Returns the records that {@code options} choose. A call of {@code reading} may cancel. */
  Records<?> open(String name, ReadOptions options, Progress reading) throws IOException;
}
