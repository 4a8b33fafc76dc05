package io.sextant.internal.metric.sets;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.bits.Tversky;
import io.sextant.internal.metric.key.PrefixSignatures;
import io.sextant.internal.metric.key.Signatures;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tversky's distance between sets of tokens.
 *
 * @param tokens cuts objects into tokens, and stores them
 */
public record TokenTversky<T>(Jaccard<T> tokens, Tversky weights, Identity identity)
    implements BuiltIn<T> {
  /** Compares texts by their runs of {@code q} letters, or by their words if that is 0. */
  public static TokenTversky<String> ofText(Tversky weights, double q) {
    if (!(q >= 0 && q <= 64 && q == Math.rint(q))) {
      throw new IllegalArgumentException("tversky's q must be a whole number from 0 to 64");
    }
    return new TokenTversky<>(
        q == 0 ? Jaccard.ofWords() : Jaccard.ofGrams(q),
        weights,
        weights.identity("tversky", DataType.TEXT).with("q", q));
  }

  public static <E> TokenTversky<Set<E>> ofSets(Tversky weights) {
    return new TokenTversky<>(Jaccard.ofSets(), weights, weights.identity("tversky of sets", null));
  }

  @Override
  public double distance(T a, T b) {
    Set<?> query = tokens.distinctTokens(a);
    Set<?> match = tokens.distinctTokens(b);
    int shared = (int) match.stream().filter(query::contains).count();
    return weights.fromSizes(query.size(), match.size(), shared);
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
  public Optional<Signatures<T>> signatures(List<T> sample, double radius, boolean oneWay) {
    return tokens
        .signatures(sample, radius, oneWay)
        .map(prefixes -> ((PrefixSignatures<T>) prefixes).under(weights::fromSizes));
  }

  @Override
  public Store<T> pack(List<? extends T> items, Workers workers) {
    return weighted(tokens.pack(items, workers));
  }

  @Override
  public Store<T> open(Loader in, @Nullable Codec<T> codec) {
    return weighted(tokens.open(in, codec));
  }

  private Store<T> weighted(Store<T> store) {
    SetStore<T> sets = (SetStore<T>) store;
    return new SetStore<>(sets.objects(), sets.tokens().under(weights::fromSizes));
  }
}
