package io.sextant.internal.filter.pivot;

import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;

/**
 * The pivot table's fitted model. It has its own copy of the pivots, so it outlives their rows.
 *
 * @param objects the pivots, the most useful first
 */
record PivotModel<T>(Store<T> objects, DistanceCells cells, TableShape shape) {
  int count() {
    return objects.size();
  }

  int boxed() {
    return shape.boxed();
  }

  int leading() {
    return shape.leading();
  }

  void save(Saver out, StoreFormat<T> stores) {
    stores.save(objects, out);
    cells.save(out);
    out.writeInt(shape.leading());
    out.writeDouble(shape.callNanos());
  }

  static <T> PivotModel<T> open(Loader in, StoreFormat<T> stores) {
    Store<T> objects = stores.open(in);
    DistanceCells cells = DistanceCells.open(in);
    int leading = in.readInt(1, objects.size());
    return new PivotModel<>(
        objects, cells, new TableShape(objects.size(), leading, in.readDouble(), false));
  }
}
