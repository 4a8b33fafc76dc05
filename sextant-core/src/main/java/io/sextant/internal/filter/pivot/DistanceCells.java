package io.sextant.internal.filter.pivot;

import static io.sextant.internal.kernel.code.CellKernels.FINE_BITS;

import io.sextant.internal.filter.Triangles;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;

/**
 * Cuts distances into 256 cells of one width. The outer ones are open-ended: clamping brings no two
 * distances further apart, so bounds hold for any outlier. Queries are placed more finely.
 *
 * @param width the distance that a cell spans
 * @param exact whether each cell holds one whole number, so that nothing is lost
 */
record DistanceCells(double width, boolean exact, Triangles triangles) {
  static final int LAST = 255;

  /** Fine units in a cell. */
  static final int FINE = 1 << FINE_BITS;

  /** Shorter distances count as this many cells, since rounding is at its worst near 0. */
  private static final int FIRST = 10;

  /** From there on, this share of a cell covers the rounding of a distance. */
  private static final double ROUNDING = 1.0 / 16;

  /** Fits the cells to samples of distances. The few largest are cut off, for finer cells. */
  static DistanceCells fit(double[] amongRows, double[] amongPivots, boolean whole) {
    Triangles triangles = Triangles.fit(new double[][] {amongRows, amongPivots}, whole);
    double range =
        Math.max(triangles.usual(), Math.max(usualRange(amongRows), usualRange(amongPivots)));
    boolean exact = whole && range <= LAST;
    return new DistanceCells(exact ? 1 : range / LAST, exact, triangles);
  }

  private static double usualRange(double[] sample) {
    double[] sorted = Arrays.stream(sample).filter(d -> d > 0 && d < 1e300).sorted().toArray();
    if (sorted.length == 0) {
      return 0;
    }
    double range = Math.min(sorted[(int) (sorted.length * 0.95)], 8 * sorted[sorted.length / 2]);
    // Small whole numbers need few cells each, declared or not, so the far ones can be kept.
    boolean coarse = range <= LAST / 8.0 && Arrays.stream(sorted).allMatch(d -> d == Math.rint(d));
    return coarse ? 2 * range : range;
  }

  /** Returns cells for the short distances between neighbours. */
  DistanceCells finer() {
    return exact ? this : new DistanceCells(width / 2, false, triangles);
  }

  private double position(double distance) {
    return Math.max(exact ? 0 : FIRST, Math.min(distance / width, LAST));
  }

  int cell(double distance) {
    return (int) position(distance);
  }

  /** Returns the least start of a cell, in fine units, that can hold a distance from this up. */
  short lowestStart(double distance) {
    return (short) Math.floor((position(distance) - (exact ? 0 : 1 + 2 * ROUNDING)) * FINE);
  }

  /** Returns the greatest start of a cell, in fine units, that can hold a distance up to this. */
  short highestStart(double distance) {
    return (short)
        Math.ceil(Math.min(position(distance) + (exact ? 0 : 2 * ROUNDING), LAST) * FINE);
  }

  /**
   * Returns how far, in fine units, a row's cell can start from the cell of an object that is
   * {@code distance} from the query, and the row still lie at the query.
   */
  int spread(double distance) {
    double cells = exact ? distance : triangles.atMost(distance) / width + 1 + 2 * ROUNDING;
    return (int) Math.ceil(Math.min(cells, LAST) * FINE);
  }

  /** Returns the most that the query can be from a row, by way of an object in the given cell. */
  double upperBound(double toObject, int cell) {
    return cell == LAST
        ? Double.POSITIVE_INFINITY
        : triangles.upperBound(toObject, farthestIn(cell));
  }

  /** Returns the least that the query can be from a row, by way of an object in the given cell. */
  double lowerBound(double toObject, int cell) {
    double nearest = exact || cell > FIRST ? cell * width : 0;
    double farthest = cell == LAST ? Double.POSITIVE_INFINITY : farthestIn(cell);
    return triangles.lowerBound(triangles.gap(toObject, nearest, farthest));
  }

  private double farthestIn(int cell) {
    return (exact ? cell : cell + 1) * width;
  }

  /** Returns the distance that a gap in fine units proves. */
  double bound(int gap) {
    return triangles.lowerBound(gap * width / FINE);
  }

  /** Returns a gap in fine units above which a row is farther than {@code cutoff}. */
  int widestGap(double cutoff) {
    double reach = triangles.whole() ? Math.floor(cutoff) : cutoff;
    return (int) Math.min((exact ? reach : triangles.atMost(reach)) / width * FINE, LAST * FINE);
  }

  void save(Saver out) {
    out.writeDouble(width);
    out.writeBoolean(exact);
    triangles.save(out);
  }

  static DistanceCells open(Loader in) {
    return new DistanceCells(in.readDouble(), in.readBoolean(), Triangles.open(in));
  }
}
