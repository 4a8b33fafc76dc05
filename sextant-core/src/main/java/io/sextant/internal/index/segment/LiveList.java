package io.sextant.internal.index.segment;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/** The objects of a snapshot, in the order of their ids. */
public final class LiveList<T> extends AbstractList<T> implements RandomAccess {
  private final List<LiveSegment<T>> slices;

  /** Each slice's first position in the list, and then the size. */
  private final int[] starts;

  /** Each slice's live places; empty where all are. */
  private final int[][] places;

  public LiveList(List<LiveSegment<T>> slices) {
    this.slices = slices;
    starts = new int[slices.size() + 1];
    places = new int[slices.size()][];
    for (int i = 0; i < slices.size(); i++) {
      LiveSegment<T> slice = slices.get(i);
      starts[i + 1] = Math.addExact(starts[i], slice.live());
      places[i] = slice.removed() == null ? new int[0] : slice.livePlaces().toArray();
    }
  }

  @Override
  public T get(int position) {
    Objects.checkIndex(position, size());
    int slice = 0;
    while (starts[slice + 1] <= position) {
      slice++;
    }
    int rank = position - starts[slice];
    return slices.get(slice).roster().get(places[slice].length == 0 ? rank : places[slice][rank]);
  }

  @Override
  public int size() {
    return starts[slices.size()];
  }
}
