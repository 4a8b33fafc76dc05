package io.sextant.internal.distributed;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.key.KeyList;
import io.sextant.internal.metric.key.Signatures;
import io.sextant.metric.Metric;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/** Gives objects their metric's {@link Signatures}, as hashes. It serves one thread. */
public final class KeySigner<T> {
  private final Signatures<T> signatures;
  private final KeyList keys = new KeyList(Integer.MAX_VALUE);
  private final KeyList probes = new KeyList(Integer.MAX_VALUE);

  private KeySigner(Signatures<T> signatures) {
    this.signatures = signatures;
  }

  /** Returns a signer, if the metric has one for the radius. One sample gives one signer. */
  public static <T> Optional<KeySigner<T>> fit(
      Metric<T> metric, List<T> sample, double radius, boolean oneWay) {
    return metric instanceof BuiltIn<T> builtIn && radius < Double.POSITIVE_INFINITY
        ? builtIn.signatures(sample, radius, oneWay).map(KeySigner::new)
        : Optional.empty();
  }

  /** Hands over the keys that an object is indexed under, and those that it searches for. */
  public void sign(T object, LongConsumer eachKey, LongConsumer eachProbe) {
    keys.clear();
    probes.clear();
    signatures.sign(object, keys, probes);
    for (int i = 0; i < keys.size(); i++) {
      eachKey.accept(keys.key(i));
    }
    for (int i = 0; i < probes.size(); i++) {
      eachProbe.accept(probes.key(i));
    }
  }
}
