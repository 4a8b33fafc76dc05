package io.sextant.spark.internal.layout;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import io.sextant.run.Execution;
import io.sextant.spark.internal.measure.PortableMetric;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the spaces that a metric's declarations allow. */
public final class Spaces {
  /** Enough objects to choose axes or pivots by. */
  private static final int MOST_OBJECTS = 512;

  private static final int MOST_AXES = 16;

  private Spaces() {}

  /** Fits each space that may suit the encoded objects, for a tree of so many cells. */
  public static <T> List<Space> fit(PortableMetric<T> measure, List<byte[]> sample, int cells) {
    Store<T> store = storeOf(measure, sample.subList(0, Math.min(sample.size(), MOST_OBJECTS)));
    int depth = Integer.SIZE - Integer.numberOfLeadingZeros(cells);
    int axes = Math.min(MOST_AXES, depth + 2);
    Optional<Points<T>> points = store.points().filter(view -> view.dimensions() > 0);
    List<Space> spaces = new ArrayList<>();
    if (points.isPresent()) {
      spaces.add(PointSpace.fit(measure, store, axes, alone()));
    }
    if (points.filter(Points::isTight).isEmpty()
        && measure.metric().facts().contains(Fact.TRIANGLE_INEQUALITY)) {
      spaces.add(PivotSpace.fit(measure, store, axes, alone()));
    }
    return spaces;
  }

  static <T> Store<T> storeOf(PortableMetric<T> measure, List<byte[]> objects) {
    return BuiltIn.storeFor(
        measure.metric(), objects.stream().map(measure::decode).toList(), alone());
  }

  private static Workers alone() {
    return new Workers(Execution.defaults().withThreads(1));
  }
}
