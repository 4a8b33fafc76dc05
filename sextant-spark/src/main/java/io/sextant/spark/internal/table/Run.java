package io.sextant.spark.internal.table;

import io.sextant.io.Tally;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the driver learns of a run, or of its records so far.
 *
 * @param key the number of its first record
 * @param partition the one whose task read it
 * @param fault the message for the bad record that ended it. It is no exception, so that Spark does
 *     not retry, and the fault that is reported is the input's first.
 */
record Run(
    long key,
    int partition,
    long objects,
    long empty,
    long keyless,
    @Nullable First first,
    List<String> notes,
    @Nullable String fault)
    implements Serializable {

  /** The run's first object, which its others were checked against. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record First(byte[] object, String place) implements Serializable {}

  static Run starting(long key, int partition) {
    return new Run(key, partition, 0, 0, 0, null, List.of(), null);
  }

  long records() {
    return objects + empty + keyless;
  }

  Run after(Tally batch, @Nullable First firstSoFar, List<String> notesSoFar) {
    return new Run(
        key,
        partition,
        objects + batch.objects(),
        empty + batch.empty(),
        keyless + batch.keyless(),
        firstSoFar,
        List.copyOf(notesSoFar),
        null);
  }

  Run endedBy(String message) {
    return new Run(key, partition, objects, empty, keyless, first, notes, message);
  }
}
