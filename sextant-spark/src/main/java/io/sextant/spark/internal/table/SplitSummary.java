package io.sextant.spark.internal.table;

import io.sextant.io.Tally;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the driver learns of a split, or of its records so far.
 *
 * @param key the number of its first record
 * @param partition the one whose task read it
 * @param fault the message for the bad record that ended it. It is no exception, so that Spark does
 *     not retry, and the fault that is reported is the input's first.
 */
record SplitSummary(
    long key,
    int partition,
    long objects,
    long empty,
    long keyless,
    long excluded,
    @Nullable First first,
    List<String> notes,
    @Nullable String fault)
    implements Serializable {

  /** The split's first object, which its others were checked against. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record First(byte[] object, String place) implements Serializable {}

  static SplitSummary starting(long key, int partition) {
    return new SplitSummary(key, partition, 0, 0, 0, 0, null, List.of(), null);
  }

  long records() {
    return objects + empty + keyless + excluded;
  }

  SplitSummary after(Tally batch, @Nullable First firstSoFar, List<String> notesSoFar) {
    return new SplitSummary(
        key,
        partition,
        objects + batch.objects(),
        empty + batch.empty(),
        keyless + batch.keyless(),
        excluded + batch.excluded(),
        firstSoFar,
        List.copyOf(notesSoFar),
        null);
  }

  SplitSummary endedBy(String message) {
    return new SplitSummary(
        key, partition, objects, empty, keyless, excluded, first, notes, message);
  }
}
