package io.sextant.internal.metric;

import io.sextant.internal.run.Workers;
import java.util.Arrays;
import java.util.List;

/** What an index of several stores asks of any one of them. */
public final class Stores {
  private Stores() {}

  /**
   * Checks that {@code object} could lie beside the rows: that it has their length or width, where
   * the metric needs that. Packing holds objects to the first of them, so for a list it is enough
   * to check that one, against a store that has rows.
   *
   * @throws io.sextant.metric.InvalidObjectException if it could not
   */
  public static <T> void checkSuits(Store<T> store, T object) {
    store.newScorer().bind(object);
  }

  /** Returns every row's object, far sooner than {@link Store#get} would. */
  @SuppressWarnings("unchecked") // Only the store's objects go in, and the array stays hidden.
  public static <T> List<T> objects(Store<T> store, Workers workers) {
    Object[] objects = new Object[store.size()];
    workers.splitWith(
        objects.length,
        () -> {
          Scorer<T> scorer = store.newScorer();
          return (from, to) -> {
            for (int row = from; row < to; row++) {
              objects[row] = scorer.get(row);
            }
          };
        });
    return (List<T>) Arrays.asList(objects);
  }
}
