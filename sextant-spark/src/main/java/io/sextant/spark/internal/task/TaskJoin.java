package io.sextant.spark.internal.task;

import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.item.Link;
import java.util.Collections;
import java.util.Iterator;

/** What one task has to join. It is run once, in one of these ways. */
public interface TaskJoin<T> {
  /** Returns probes that together compare each query with each indexed copy once. */
  Iterator<BlockProbe<T>> probes();

  default Iterator<BlockProbe<T>> pairs() {
    return probes();
  }

  default Iterator<Link> links() {
    return LazyIterators.flatMap(pairs(), BlockProbe::links);
  }

  default long count() {
    long count = 0;
    for (Iterator<BlockProbe<T>> parts = pairs(); parts.hasNext(); ) {
      count += parts.next().count();
    }
    return count;
  }

  /** Returns the lists that are not empty. A query may have several. */
  default Iterator<NearestList> nearest(boolean counted) {
    return LazyIterators.flatMap(
        LazyIterators.flatMap(probes(), probe -> probe.nearest(counted)),
        list ->
            list.size() == 0
                ? Collections.emptyIterator()
                : Collections.singleton(list).iterator());
  }
}
