package io.sextant.internal.distributed;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.ProductPoints;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives objects a few coordinates, which bound their distances from below. It holds no object. */
public interface BoundingSpace extends Serializable {
  /** Fits each space of at most so many axes that the metric's declarations allow. */
  static <T> List<BoundingSpace> fit(Metric<T> metric, List<T> sample, int axes) {
    Workers alone = Workers.ofThisThread();
    Store<T> store = BuiltIn.storeFor(metric, sample, alone);
    // An inner product's points depend on the other rows, so tasks would not agree on them.
    Optional<Points<T>> points =
        store.points().filter(view -> view.dimensions() > 0 && !(view instanceof ProductPoints));
    List<BoundingSpace> spaces = new ArrayList<>();
    if (points.isPresent()) {
      spaces.add(PointSpace.fit(store, axes, alone));
    }
    if (points.filter(Points::isTight).isEmpty()
        && metric.facts().contains(Fact.TRIANGLE_INEQUALITY)) {
      spaces.add(PivotSpace.fit(store, metric.facts().contains(Fact.WHOLE_NUMBERS), axes, alone));
    }
    return spaces;
  }

  int axes();

  /** Returns the positions in the sample of the objects that a locator needs. */
  int[] anchors();

  /** Returns a locator for one thread, given the objects that {@link #anchors} names. */
  <T> Locator<T> newLocator(Metric<T> metric, List<T> anchors);

  /** Holds one object and a radius at a time. */
  interface Locator<T> {
    void start(T object, double radius);

    /** Works out one of the object's coordinates. It is never NaN. */
    double coordinate(int axis);

    /**
     * Returns how far, at least, a coordinate is from a range whose ends may be infinite. It is 0
     * or less if it may lie inside.
     */
    double gap(double coordinate, double low, double high);

    /** Returns false if nothing within the radius can lie across these gaps, one for each axis. */
    boolean reaches(double[] gaps);
  }
}
