package io.sextant.internal.metric.sets;

import io.sextant.internal.kernel.text.EditRule;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.metric.edit.EditDistance;
import io.sextant.internal.metric.key.PrefixSignatures;
import io.sextant.internal.metric.key.Signatures;
import io.sextant.internal.metric.text.TextTokens;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tokens that only one of two objects has, as a share of those that either has. */
public final class Jaccard<T> implements BuiltIn<T> {
  private static final int LONGEST_GRAM = 64;
  private static final Metric<String> TEXTS = new EditDistance(EditRule.LEVENSHTEIN);

  /** Gives an object's tokens, perhaps some more than once. */
  private final Function<T, Collection<?>> tokens;

  /** A metric whose store keeps the objects themselves, to give them back in hits. */
  private final Metric<T> storageMetric;

  private final Identity identity;

  private Jaccard(Identity identity, Function<T, Collection<?>> tokens, Metric<T> storageMetric) {
    this.identity = identity;
    this.tokens = tokens;
    this.storageMetric = storageMetric;
  }

  public static Jaccard<String> ofWords() {
    return new Jaccard<>(ofText(0), TextTokens::words, TEXTS);
  }

  public static Jaccard<String> ofGrams(double q) {
    if (!(q >= 1 && q <= LONGEST_GRAM && q == Math.rint(q))) {
      throw new IllegalArgumentException(
          "jaccard's q must be a whole number from 1 to " + LONGEST_GRAM);
    }
    return new Jaccard<>(ofText(q), text -> TextTokens.grams(text, (int) q), TEXTS);
  }

  public static Jaccard<String> ofTokens(
      Identity identity, Function<String, Collection<?>> tokens) {
    return new Jaccard<>(identity, tokens, TEXTS);
  }

  public static <E> Jaccard<Set<E>> ofSets() {
    return new Jaccard<Set<E>>(
        Identity.named(Identity.OF_SETS, null), set -> set, (a, b) -> a.equals(b) ? 0 : 1);
  }

  private static Identity ofText(double q) {
    return Identity.named("jaccard", DataType.TEXT).with("q", q);
  }

  /** Returns a codec that passes each token as a set of one. */
  @SuppressWarnings("unchecked") // Only sets have tokens that are not texts.
  static Codec<Object> tokenCodec(@Nullable Codec<?> codec) {
    Codec<Set<Object>> sets = (Codec<Set<Object>>) Objects.requireNonNull(codec);
    return new Codec<>(
        sets.name(),
        token -> sets.encoder().apply(Collections.singleton(token)),
        bytes -> sets.decoder().apply(bytes).iterator().next());
  }

  public static double fromSizes(int size, int otherSize, int shared) {
    long either = (long) size + otherSize - shared;
    return (double) (either - shared) / Math.max(1, either);
  }

  Collection<?> tokens(T object) {
    return tokens.apply(object);
  }

  Set<?> distinctTokens(T object) {
    return new HashSet<>(tokens(object));
  }

  @Override
  public double distance(T a, T b) {
    Set<?> first = distinctTokens(a);
    Set<?> second = distinctTokens(b);
    int shared = 0;
    for (Object token : second) {
      shared += first.contains(token) ? 1 : 0;
    }
    return fromSizes(first.size(), second.size(), shared);
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.TRIANGLE_INEQUALITY, Fact.HAS_SIMILARITY, Fact.THREAD_SAFE);
  }

  @Override
  public Optional<Signatures<T>> signatures(List<T> sample, double radius, boolean oneWay) {
    Function<T, int[]> hashes =
        object -> distinctTokens(object).stream().mapToInt(Jaccard::portableHash).toArray();
    return PrefixSignatures.fit(sample, radius, oneWay, hashes, Jaccard::fromSizes);
  }

  /** The hashes of other types, such as enums, may differ from one process to the next. */
  private static int portableHash(@Nullable Object token) {
    return token instanceof String || token instanceof Integer || token instanceof Long
        ? token.hashCode()
        : 0;
  }

  @Override
  public Store<T> pack(List<? extends T> items, Workers workers) {
    Store<T> objects = BuiltIn.storeFor(storageMetric, items, workers);
    return new SetStore<>(objects, TokenSets.pack(this, items, workers));
  }

  @Override
  public Store<T> open(Loader in, @Nullable Codec<T> codec) {
    Store<T> objects = new StoreFormat<>(storageMetric, codec).open(in);
    TokenNumbers vocabulary = TokenNumbers.open(in, tokenCodec(codec));
    return new SetStore<>(objects, new TokenSets<>(this, vocabulary, in.readSequences()));
  }

  @Override
  public Identity identity() {
    return identity;
  }
}
