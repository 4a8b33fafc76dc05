package io.sextant.internal.metric.bits;

import static io.sextant.metric.Fact.HAS_SIMILARITY;
import static io.sextant.metric.Fact.THREAD_SAFE;
import static io.sextant.metric.Fact.TRIANGLE_INEQUALITY;
import static io.sextant.metric.Fact.WHOLE_NUMBERS;

import io.sextant.internal.metric.Identity;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import java.util.Set;

/** The metrics on bit strings of one width. */
public enum BitMetric implements BitDistance {
  /** The number of bits that differ. */
  HAMMING,
  /** The bits that differ, as a share of those set in either string. */
  TANIMOTO;

  @Override
  public double fromSizes(int querySize, int matchSize, int shared) {
    int either = querySize + matchSize - shared;
    return this == HAMMING ? either - shared : (double) (either - shared) / Math.max(1, either);
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(
        TRIANGLE_INEQUALITY, THREAD_SAFE, this == HAMMING ? WHOLE_NUMBERS : HAS_SIMILARITY);
  }

  @Override
  public Identity identity() {
    return Identity.named(this == HAMMING ? "hamming" : "tanimoto", DataType.BITS);
  }
}
