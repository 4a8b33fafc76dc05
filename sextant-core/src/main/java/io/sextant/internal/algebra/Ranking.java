package io.sextant.internal.algebra;

import java.util.Comparator;
import java.util.stream.IntStream;

/** Orders the places of a small array by their values. */
public final class Ranking {
  /** Up to here, sorting by insertion is quicker than boxing the places. */
  private static final int FEW = 32;

  private Ranking() {}

  /** Returns the places of {@code keys} by rising key. Equal keys keep their order. */
  public static int[] of(double[] keys) {
    if (keys.length <= FEW) {
      int[] order = new int[keys.length];
      for (int i = 0; i < order.length; i++) {
        int place = i;
        for (; place > 0 && Double.compare(keys[order[place - 1]], keys[i]) > 0; place--) {
          order[place] = order[place - 1];
        }
        order[place] = i;
      }
      return order;
    }
    return IntStream.range(0, keys.length)
        .boxed()
        .sorted(Comparator.comparingDouble(place -> keys[place]))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
