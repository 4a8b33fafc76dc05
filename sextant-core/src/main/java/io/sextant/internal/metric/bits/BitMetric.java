package io.sextant.internal.metric.bits;

import static io.sextant.metric.Fact.HAS_SIMILARITY;
import static io.sextant.metric.Fact.THREAD_SAFE;
import static io.sextant.metric.Fact.TRIANGLE_INEQUALITY;
import static io.sextant.metric.Fact.WHOLE_NUMBERS;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.key.PrefixSignatures;
import io.sextant.internal.metric.key.Signatures;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Bits;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The metrics on bit strings of one width. */
public enum BitMetric implements BuiltIn<Bits> {
  /** The number of bits that differ. */
  HAMMING,
  /** The bits that differ, as a share of those set in either string. */
  TANIMOTO;

  /** Returns the distance, given how many bits are set in just one string and in either. */
  double fromCounts(int differing, int either) {
    return this == HAMMING ? differing : (double) differing / Math.max(1, either);
  }

  /** Returns the distance, given how many bits are set in each string and in both. */
  double fromSizes(int size, int otherSize, int shared) {
    int either = size + otherSize - shared;
    return fromCounts(either - shared, either);
  }

  @Override
  public double distance(Bits a, Bits b) {
    BitRows.checkWidths(a, b);
    int differing = 0;
    int either = 0;
    for (int i = 0; i < a.words(); i++) {
      differing += Long.bitCount(a.word(i) ^ b.word(i));
      either += Long.bitCount(a.word(i) | b.word(i));
    }
    return fromCounts(differing, either);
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
  public Optional<Signatures<Bits>> signatures(List<Bits> sample, double radius, boolean oneWay) {
    if (this == HAMMING) {
      return BuiltIn.super.signatures(sample, radius, oneWay);
    }
    return PrefixSignatures.fit(
        sample, radius, oneWay, bits -> bits.toBitSet().stream().toArray(), this::fromSizes);
  }

  @Override
  public long shape(Bits bits) {
    return bits.width();
  }

  @Override
  public Store<Bits> pack(List<? extends Bits> items, Workers workers) {
    return new BitStore(BitRows.pack(items), this);
  }

  @Override
  public Store<Bits> open(Loader in, @Nullable Codec<Bits> codec) {
    return new BitStore(BitRows.open(in), this);
  }

  @Override
  public Identity identity() {
    return Identity.named(this == HAMMING ? "hamming" : "tanimoto", DataType.BITS);
  }
}
