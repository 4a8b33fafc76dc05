package io.sextant.internal.metric.bits;

import io.sextant.internal.metric.Identity;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import java.util.Set;

/** Tversky's distance between the sets of bits that are 1. */
public record BitTversky(Tversky weights) implements BitDistance {
  @Override
  public double fromSizes(int querySize, int matchSize, int shared) {
    return weights.fromSizes(querySize, matchSize, shared);
  }

  @Override
  public boolean symmetric() {
    return weights.isSymmetric();
  }

  @Override
  public Set<Fact> facts() {
    return Tversky.FACTS;
  }

  @Override
  public Identity identity() {
    return weights.identity("tversky", DataType.BITS);
  }
}
