package io.sextant.table;

import io.sextant.IndexInfo;
import io.sextant.io.IndexSettings;

/**
 * What a saved index holds.
 *
 * @param metric names the distance
 */
public record IndexSummary(
    IndexSettings settings, String metric, IndexInfo info, JobStatistics statistics) {
  /** Returns a count of records in words. */
  public static String records(long count) {
    return count == 1 ? "1 record" : count + " records";
  }
}
