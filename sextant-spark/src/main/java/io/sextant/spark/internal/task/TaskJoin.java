package io.sextant.spark.internal.task;

import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.item.Link;
import java.util.Collections;
import java.util.Iterator;

/** What one task has to join. It is run once, in one of these ways. */
public interface TaskJoin<T> {
  /** Returns meetings in which each asker meets each indexed copy once. */
  Iterator<BlockProbe<T>> meetings();

  default Iterator<BlockProbe<T>> pairs() {
    return meetings();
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

  /** Returns the lists that are not empty. An asker may have several. */
  default Iterator<NearestList> nearest(boolean counted) {
    return LazyIterators.flatMap(
        LazyIterators.flatMap(meetings(), meeting -> meeting.nearest(counted)),
        list ->
            list.size() == 0
                ? Collections.emptyIterator()
                : Collections.singleton(list).iterator());
  }
}
