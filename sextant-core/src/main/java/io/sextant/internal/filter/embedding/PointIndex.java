package io.sextant.internal.filter.embedding;

import io.sextant.internal.metric.Store;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.search.RowSearcher;
import io.sextant.internal.storage.Saver;
import io.sextant.run.Execution;
import java.util.List;

/** An index over coordinates, whose ids are their positions. The index layer implements it. */
public interface PointIndex {
  /** Indexes coordinates under the embedded distance. */
  interface PointIndexer {
    PointIndex build(List<double[]> points, Execution execution);
  }

  Store<double[]> store();

  RowIds ids();

  RowSearcher<double[]> newSearcher();

  void save(Saver out);

  long bytes();
}
