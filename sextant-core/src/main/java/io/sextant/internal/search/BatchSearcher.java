package io.sextant.internal.search;

import java.util.List;

/** What a {@link BatchDriver} needs of a searcher, which serves one thread. */
public interface BatchSearcher<T> {
  /** Returns how many queries the filter can search for in one pass over its rows. */
  int block();

  /** Tells the filter which objects will be searched for next, in this order. */
  void announce(List<? extends T> queries);

  /** Returns the distance calls made since this was last asked. */
  long takeCalls();

  /** Hands back the scratch space. A searcher that threw may be in any state, and is dropped. */
  void release();
}
