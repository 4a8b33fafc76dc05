package io.sextant.internal.metric.bits;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.key.PrefixSignatures;
import io.sextant.internal.metric.key.Signatures;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Bits;
import io.sextant.metric.Codec;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A distance between bit strings of one width that follows from counts of their set bits. */
public interface BitDistance extends BuiltIn<Bits> {
  /** Returns the distance, given how many bits are set in each string and in both. */
  double fromSizes(int querySize, int matchSize, int shared);

  @Override
  default double distance(Bits a, Bits b) {
    BitRows.checkWidths(a, b);
    int querySize = 0;
    int matchSize = 0;
    int shared = 0;
    for (int i = 0; i < a.words(); i++) {
      querySize += Long.bitCount(a.word(i));
      matchSize += Long.bitCount(b.word(i));
      shared += Long.bitCount(a.word(i) & b.word(i));
    }
    return fromSizes(querySize, matchSize, shared);
  }

  @Override
  default Optional<Signatures<Bits>> signatures(List<Bits> sample, double radius, boolean oneWay) {
    if (this == BitMetric.HAMMING) {
      return BuiltIn.super.signatures(sample, radius, oneWay);
    }
    return PrefixSignatures.fit(
        sample, radius, oneWay, bits -> bits.toBitSet().stream().toArray(), this::fromSizes);
  }

  @Override
  default long shape(Bits bits) {
    return bits.width();
  }

  @Override
  default Store<Bits> pack(List<? extends Bits> items, Workers workers) {
    return new BitStore(BitRows.pack(items), this);
  }

  @Override
  default Store<Bits> open(Loader in, @Nullable Codec<Bits> codec) {
    return new BitStore(BitRows.open(in), this);
  }
}
