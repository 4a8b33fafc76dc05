package io.sextant.internal.metric.key;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The prefix filter, for Jaccard's, Tanimoto's and Tversky's distance. With all tokens in one
 * order, two sets that share s tokens share one before the last s - 1 of each. The order is by
 * rarity in a sample.
 */
public final class PrefixSignatures<T> implements Signatures<T> {
  /**
   * The distance from one set to another, of these sizes that have {@code shared} tokens in common.
   */
  @FunctionalInterface
  public interface Overlap {
    double distance(int size, int otherSize, int shared);
  }

  /** Only another empty set is at less than 1 from an empty one. */
  private static final long EMPTY = -1;

  private final Function<T, int[]> tokens;
  private final Overlap overlap;
  private final double radius;
  private final boolean oneWay;
  private final Map<Integer, Integer> frequencies = new HashMap<>();

  private PrefixSignatures(
      Function<T, int[]> tokens, Overlap overlap, double radius, boolean oneWay) {
    this.tokens = tokens;
    // One way, a pair must meet whichever of its directions is near.
    this.overlap =
        oneWay
            ? (a, b, shared) ->
                Math.min(overlap.distance(a, b, shared), overlap.distance(b, a, shared))
            : overlap;
    this.radius = radius;
    this.oneWay = oneWay;
  }

  /**
   * As {@code BuiltIn.signatures}.
   *
   * @param tokens gives a number for each of an object's distinct tokens; two may get the same
   */
  public static <T> Optional<Signatures<T>> fit(
      List<T> sample, double radius, boolean oneWay, Function<T, int[]> tokens, Overlap overlap) {
    if (radius >= 1) {
      return Optional.empty();
    }
    PrefixSignatures<T> prefixes = new PrefixSignatures<>(tokens, overlap, radius, oneWay);
    for (T object : sample) {
      for (int token : tokens.apply(object)) {
        prefixes.frequencies.merge(token, 1, Integer::sum);
      }
    }
    return Optional.of(prefixes);
  }

  /** Returns signatures with the same order of tokens, for another distance. */
  public Signatures<T> under(Overlap other) {
    PrefixSignatures<T> prefixes = new PrefixSignatures<>(tokens, other, radius, oneWay);
    prefixes.frequencies.putAll(frequencies);
    return prefixes;
  }

  @Override
  public void sign(T object, KeyList keys, KeyList probes) {
    int[] own = tokens.apply(object);
    int size = own.length;
    if (size == 0) {
      keys.add(EMPTY);
      probes.add(EMPTY);
      return;
    }
    long[] ranks = new long[size];
    for (int i = 0; i < size; i++) {
      long frequency = frequencies.getOrDefault(own[i], 0);
      ranks[i] = frequency << Integer.SIZE | Integer.toUnsignedLong(own[i]);
    }
    Arrays.sort(ranks);
    // For a given overlap, a subset is the nearest set. One way, only the larger set probes.
    for (int shared = size; shared > 0; shared--) {
      if (overlap.distance(size, shared, shared) <= radius) {
        probes.add(ranks[size - shared]);
      }
      if (overlap.distance(oneWay ? size : shared, size, shared) <= radius) {
        keys.add(ranks[size - shared]);
      }
    }
  }
}
