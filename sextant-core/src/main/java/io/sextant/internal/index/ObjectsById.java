package io.sextant.internal.index;

import io.sextant.internal.metric.Store;
import io.sextant.internal.search.RowIds;
import java.util.AbstractList;
import java.util.RandomAccess;

/** A store's objects as the list that they came from. */
final class ObjectsById<T> extends AbstractList<T> implements RandomAccess {
  private final Store<T> store;
  private final int[] rowOf;

  ObjectsById(Store<T> store, RowIds ids) {
    this.store = store;
    rowOf = new int[(int) ids.start(store.size())];
    for (int row = 0; row < store.size(); row++) {
      for (long place = ids.start(row); place < ids.start(row + 1); place++) {
        rowOf[(int) ids.id(place)] = row;
      }
    }
  }

  @Override
  public T get(int id) {
    return store.get(rowOf[id]);
  }

  @Override
  public int size() {
    return rowOf.length;
  }
}
