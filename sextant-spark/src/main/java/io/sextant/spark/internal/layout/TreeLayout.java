package io.sextant.spark.internal.layout;

import io.sextant.internal.distributed.BoundingSpace;
import io.sextant.spark.Strategy;
import io.sextant.spark.internal.measure.PortableMetric;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a {@link BoundingSpace} into boxes. An object has one home, and probes the other boxes that
 * its radius reaches, so a smaller radius makes fewer copies.
 */
public final class TreeLayout<T> implements Layout {
  private static final long serialVersionUID = 1;

  /** Each layout has so many times fewer cells than the one before. */
  private static final int COARSER = 4;

  /** Enough objects to choose axes or pivots by. */
  private static final int MOST_FITTED = 512;

  private static final int MOST_AXES = 16;

  /** A space with the encoded objects that its locators need. */
  private record Anchored<T>(PortableMetric<T> measure, BoundingSpace space, List<byte[]> anchors)
      implements Serializable {
    BoundingSpace.Locator<T> newLocator() {
      return space.newLocator(measure.metric(), anchors.stream().map(measure::decode).toList());
    }
  }

  private final Anchored<T> anchored;
  private final @Nullable KdNode root;
  private final int cells;
  private final boolean oneWay;

  private TreeLayout(Anchored<T> anchored, @Nullable KdNode root, boolean oneWay) {
    this.anchored = anchored;
    this.root = root;
    this.cells = KdNode.cellsOf(root);
    this.oneWay = oneWay;
  }

  /**
   * For each space that the metric allows, fits a layout of up to so many cells to the encoded
   * objects, and then ever coarser ones. Once boxes are narrower than the radius, it takes fewer
   * copies to split them by a grid.
   */
  public static <T> List<Layout> fit(
      PortableMetric<T> measure, List<byte[]> sample, boolean oneWay, int cells) {
    List<T> some = sample.stream().limit(MOST_FITTED).map(measure::decode).toList();
    int depth = Integer.SIZE - Integer.numberOfLeadingZeros(cells);
    List<Layout> layouts = new ArrayList<>();
    for (BoundingSpace space :
        BoundingSpace.fit(measure.metric(), some, Math.min(MOST_AXES, depth + 2))) {
      Anchored<T> anchored =
          new Anchored<>(
              measure, space, Arrays.stream(space.anchors()).mapToObj(sample::get).toList());
      BoundingSpace.Locator<T> locator = anchored.newLocator();
      List<double[]> points = new ArrayList<>();
      for (byte[] object : sample) {
        double[] point = new double[space.axes()];
        locator.start(measure.decode(object), 0);
        Arrays.setAll(point, locator::coordinate);
        points.add(point);
      }
      for (int most = cells; most == cells || most >= COARSER; most /= COARSER) {
        layouts.add(new TreeLayout<>(anchored, KdNode.fit(points, most), oneWay));
      }
    }
    return layouts;
  }

  @Override
  public Strategy strategy() {
    return Strategy.PIVOTS;
  }

  @Override
  public int cells() {
    return cells;
  }

  @Override
  public Router newRouter() {
    return new Walk();
  }

  private final class Walk implements Router {
    private final BoundingSpace.Locator<T> locator = anchored.newLocator();

    /** NaN until a cut needs it, since it may take a call of the metric. */
    private final double[] coordinates = new double[anchored.space.axes()];

    /** From the object to the current box. */
    private final double[] gaps = new double[coordinates.length];

    private int home;

    @Override
    public void place(byte[] object, byte[] same, double radius, CellSet out) {
      locator.start(anchored.measure.decode(object), Math.max(0, radius));
      Arrays.fill(coordinates, Double.NaN);
      home = 0;
      for (KdNode cut = root; cut != null; ) {
        boolean below = coordinate(cut.axis()) < cut.at();
        home += below ? 0 : cut.cellsBelow();
        cut = below ? cut.below() : cut.above();
      }
      out.addHome(home);
      if (radius != AT_HOME) {
        visit(root, 0, out);
      }
    }

    private double coordinate(int axis) {
      if (Double.isNaN(coordinates[axis])) {
        coordinates[axis] = locator.coordinate(axis);
      }
      return coordinates[axis];
    }

    private void visit(@Nullable KdNode cut, int firstCell, CellSet out) {
      if (cut == null) {
        if (!oneWay || Partitioning.visits(home, firstCell, cells)) {
          out.addProbe(firstCell);
        }
        return;
      }
      int axis = cut.axis();
      double before = gaps[axis];
      gaps[axis] =
          Math.max(before, locator.gap(coordinate(axis), Double.NEGATIVE_INFINITY, cut.at()));
      if (locator.reaches(gaps)) {
        visit(cut.below(), firstCell, out);
      }
      gaps[axis] =
          Math.max(before, locator.gap(coordinate(axis), cut.at(), Double.POSITIVE_INFINITY));
      if (locator.reaches(gaps)) {
        visit(cut.above(), firstCell + cut.cellsBelow(), out);
      }
      gaps[axis] = before;
    }
  }
}
