package io.sextant.internal.algebra;

import java.util.Comparator;
import java.util.stream.IntStream;

/** Orders the places of a small array by their values. */
public final class Ranking {
  private Ranking() {}

  /** Returns the places of {@code keys} by rising key. Equal keys keep their order. */
  public static int[] of(double[] keys) {
    return IntStream.range(0, keys.length)
        .boxed()
        .sorted(Comparator.comparingDouble(place -> keys[place]))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
