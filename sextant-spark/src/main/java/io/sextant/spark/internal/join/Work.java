package io.sextant.spark.internal.join;

import java.util.Collections;
import java.util.Iterator;

/** What one task has to join. It is run once, in one of these ways. */
interface Work<T> {
  /** Returns meetings in which each asker meets each indexed copy once. */
  Iterator<Meeting<T>> meetings();

  default Iterator<? extends Pairs> pairs() {
    return meetings();
  }

  default Iterator<Link> links() {
    return Lazy.flatMap(pairs(), Pairs::links);
  }

  default long count() {
    long count = 0;
    for (Iterator<? extends Pairs> parts = pairs(); parts.hasNext(); ) {
      count += parts.next().count();
    }
    return count;
  }

  /** Returns the lists that are not empty. An asker may have several. */
  default Iterator<Shortlist> nearest(boolean counted) {
    return Lazy.flatMap(
        Lazy.flatMap(meetings(), meeting -> meeting.nearest(counted)),
        list ->
            list.size() == 0
                ? Collections.emptyIterator()
                : Collections.singleton(list).iterator());
  }
}
