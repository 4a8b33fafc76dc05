package io.sextant.internal.index;

import io.sextant.Hit;
import java.util.List;

/** One query's hits in order, without their objects, which take time to unpack. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Neighbours(long[] ids, double[] distances) {
  /** No hits. */
  public static final Neighbours NONE = new Neighbours(new long[0], new double[0]);

  static Neighbours of(List<? extends Hit<?>> hits) {
    Neighbours all = new Neighbours(new long[hits.size()], new double[hits.size()]);
    for (int rank = 0; rank < hits.size(); rank++) {
      all.ids[rank] = hits.get(rank).id();
      all.distances[rank] = hits.get(rank).distance();
    }
    return all;
  }

  public int size() {
    return ids.length;
  }
}
