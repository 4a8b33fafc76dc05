package io.sextant.internal.embed;

import io.sextant.internal.algebra.PrincipalAxes;
import io.sextant.internal.kernel.vector.MatrixKernels;
import io.sextant.internal.kernel.vector.Panels;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/**
 * Maps a point to its coordinates along principal axes, in float. Any leading coordinates, together
 * with the length of what they leave out, form a code; no two codes are farther apart than their
 * points, after scaling.
 *
 * <p>That holds for exact codes. A computed one is within {@link #error} times the point's length
 * of the exact one. The length left out is the root of a difference, which would magnify rounding
 * when it is near zero. So the axes are shrunk a little, which keeps it away from zero.
 */
public final class Projection {
  private static final double FLOAT_ROUNDING = 0x1p-24;
  private static final int ROUNDS = 1;
  private static final int TILE_NUMBERS = 1 << 16;

  /** Points farther out are pulled in to this length: a contraction, and no float overflows. */
  private static final double LONGEST = 1e15;

  private final double[] centre;
  private final double scale;
  private final int axes;

  /** Null if the points keep their own axes. */
  private final @Nullable Panels basis;

  private final double error;

  private Projection(CentredSample sample, int axes, Panels.@Nullable Entries directions) {
    centre = sample.centre;
    scale = sample.scale;
    this.axes = axes;
    if (directions == null) {
      basis = null;
      error = 2 * FLOAT_ROUNDING;
      return;
    }
    // Each coordinate is a dot product with a unit vector. Its inputs are rounded to float too.
    double coordinateError =
        (MatrixKernels.roundings(centre.length) + 4) * FLOAT_ROUNDING * Math.sqrt(axes);
    double squareError = 2.1 * coordinateError;
    // This balances what shrinking loses against the error that it removes.
    double shrinkage = Math.cbrt(squareError * squareError);
    double leftOutError = squareError / (Math.sqrt(shrinkage) + Math.sqrt(shrinkage - squareError));
    error = coordinateError + leftOutError + 2 * FLOAT_ROUNDING;
    double shrink = Math.sqrt(1 - shrinkage);
    basis = new Panels(centre.length, axes, (row, axis) -> shrink * directions.at(row, axis));
  }

  private Projection(Loader in, int dimensions) {
    centre = in.readDoubles();
    in.require(centre.length == dimensions, "its axes are not those of its vectors");
    scale = in.readDouble();
    error = in.readDouble();
    axes = in.readInt(1, dimensions);
    if (!in.readBoolean()) {
      basis = null;
      return;
    }
    float[][] rows = new float[dimensions][];
    for (int row = 0; row < dimensions; row++) {
      rows[row] = in.readFloats();
      in.require(rows[row].length == axes, "an axis is cut short");
    }
    basis = new Panels(rows);
  }

  /** Reads a map for points of so many dimensions. */
  public static Projection open(Loader in, int dimensions) {
    return new Projection(in, dimensions);
  }

  public void save(Saver out) {
    out.writeDoubles(centre);
    out.writeDouble(scale);
    out.writeDouble(error);
    out.writeInt(axes);
    out.writeBoolean(basis != null);
    float[] line = new float[axes];
    for (int row = 0; basis != null && row < centre.length; row++) {
      for (int axis = 0; axis < axes; axis++) {
        line[axis] = basis.get(row, axis);
      }
      out.writeFloats(line);
    }
  }

  /** Fits a map that only centres and scales, and so has a code of all coordinates alone. */
  public static Projection unrotated(CentredSample sample) {
    return new Projection(sample, sample.centre.length, null);
  }

  /** Fits up to {@code axes} principal axes. */
  public static Projection fit(CentredSample sample, int axes, Workers workers) {
    int count = Math.min(axes, Math.min(sample.centre.length, sample.points.length));
    DMatrixRMaj directions = PrincipalAxes.fit(sample.points, count, ROUNDS, workers.silent());
    return new Projection(sample, count, directions::get);
  }

  /** Takes the first {@code axes} of some directions, which are orthonormal or zero. */
  public static Projection along(CentredSample sample, double[][] directions, int axes) {
    return new Projection(sample, axes, (row, axis) -> directions[axis][row]);
  }

  public int axes() {
    return axes;
  }

  public boolean isRotated() {
    return basis != null;
  }

  /** Returns the factor from distances between points to distances between codes. */
  public double scale() {
    return scale;
  }

  /** Returns the greatest error of a code, as a share of its point's length. */
  public double error() {
    return error;
  }

  /** Returns how many points are best mapped at a time. */
  public int tileSize() {
    return Math.clamp(TILE_NUMBERS / centre.length, 4, 64) & -4;
  }

  public long bytes() {
    return (long) centre.length * Double.BYTES + (basis == null ? 0 : basis.bytes());
  }

  /** Maps points of the sample, which are centred and scaled already. For estimates alone. */
  public Tile sampled(float[][] points) {
    Tile tile = new Tile(points.length);
    for (int slot = 0; slot < points.length; slot++) {
      System.arraycopy(points[slot], 0, tile.centred, slot * centre.length, centre.length);
      double square = 0;
      for (float coordinate : points[slot]) {
        square += coordinate * coordinate;
      }
      tile.lengths[slot] = Math.sqrt(square);
    }
    tile.project(points.length);
    return tile;
  }

  /** Scratch space in which one thread maps several points at a time. */
  public final class Tile {
    private final int stride = basis == null ? axes : basis.width();
    private final float[] centred;
    private final float[] coordinates;
    private final double[] lengths;

    public Tile(int points) {
      centred = new float[points * centre.length];
      coordinates = basis == null ? centred : new float[points * stride];
      lengths = new double[points];
    }

    /** Puts a point in a slot. */
    public void set(int slot, double[] point) {
      double length = CentredSample.distance(point, centre);
      double factor = Math.min(scale, LONGEST / length);
      CentredSample.write(point, centre, factor, centred, slot * centre.length);
      lengths[slot] = length * factor;
    }

    /** Maps the first {@code points} slots. */
    public void project(int points) {
      if (basis != null) {
        MatrixKernels.select().multiply(centred, points, basis, coordinates);
      }
    }

    /** Returns a point's scaled distance from the centre. */
    public double length(int slot) {
      return lengths[slot];
    }

    public float coordinate(int slot, int axis) {
      return coordinates[slot * stride + axis];
    }

    /** Copies a point's first {@code leading} coordinates. */
    public void copy(int slot, int leading, float[] out) {
      System.arraycopy(coordinates, slot * stride, out, 0, leading);
    }

    /** Copies a point as it is before it is rotated. */
    public void copyCentred(int slot, float[] out) {
      System.arraycopy(centred, slot * centre.length, out, 0, centre.length);
    }

    /** Returns the length that the first {@code leading} coordinates leave out. */
    public float leftOut(int slot, int leading) {
      double square = lengths[slot] * lengths[slot];
      for (int axis = 0; axis < leading; axis++) {
        double coordinate = coordinate(slot, axis);
        square -= coordinate * coordinate;
      }
      return (float) Math.sqrt(Math.max(0, square));
    }
  }
}
