package io.sextant.internal.index.segment;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/** The objects of a snapshot, in the order of their ids. */
public final class LiveList<T> extends AbstractList<T> implements RandomAccess {
  private final List<LiveSegment<T>> liveSegments;

  /** Each segment's first position in the list, and then the size. */
  private final int[] starts;

  /** Each segment's live places; empty where all are. */
  private final int[][] places;

  public LiveList(List<LiveSegment<T>> liveSegments) {
    this.liveSegments = liveSegments;
    starts = new int[liveSegments.size() + 1];
    places = new int[liveSegments.size()][];
    for (int i = 0; i < liveSegments.size(); i++) {
      LiveSegment<T> live = liveSegments.get(i);
      starts[i + 1] = Math.addExact(starts[i], live.live());
      places[i] = live.removed() == null ? new int[0] : live.livePlaces().toArray();
    }
  }

  @Override
  public T get(int position) {
    Objects.checkIndex(position, size());
    int live = 0;
    while (starts[live + 1] <= position) {
      live++;
    }
    int rank = position - starts[live];
    return liveSegments
        .get(live)
        .segmentIds()
        .get(places[live].length == 0 ? rank : places[live][rank]);
  }

  @Override
  public int size() {
    return starts[liveSegments.size()];
  }
}
