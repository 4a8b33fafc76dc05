package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.CodeKernels.LINE;

import io.sextant.internal.embed.CentredSample;
import io.sextant.internal.embed.Projection;
import io.sextant.internal.metric.Points;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The projection filter's fitted model: the axes, and how they are split into a head in floats and
 * stages in bytes.
 */
record Cascade(Projection projection, int headLength, List<Stage> stages) {
  /** The floats of a head: all of a point's coordinates, or some and the length left out. */
  private static final int HEAD = 16;

  /** The head for rows of at least {@link #LONG_ROW} bytes, which leave room for it. */
  private static final int LONG_HEAD = 24;

  private static final int LONG_ROW = 8 * LINE;

  /** More axes cost more to find for each query than they save. */
  private static final int MOST_STAGES = 4;

  /** Up to this many, all axes are coded, so that data with no leading ones is still filtered. */
  private static final int ALL_AXES = LONG_HEAD - 1 + 5 * Stage.AXES;

  private static final int SAMPLED_ROWS = 256;

  /** Returns the number of axes that {@link #fit} will try to find; 0 if it needs none. */
  static int axesFor(Points<?> points) {
    // A stage saves time only if it avoids reading a row several times as long as its line.
    long stages = Math.min(MOST_STAGES, (points.rowBytes() / LINE + 2) / 4);
    int axes = Math.min(points.dimensions(), headFor(points) - 1 + (int) stages * Stage.AXES);
    boolean all = points.dimensions() <= ALL_AXES && points.rowBytes() >= LONG_ROW;
    return points.dimensions() <= HEAD ? 0 : all ? points.dimensions() : axes;
  }

  static int headFor(Points<?> points) {
    return points.rowBytes() >= LONG_ROW ? LONG_HEAD : HEAD;
  }

  static Cascade fit(Points<?> points, CentredSample rows, Workers workers) {
    int axes = axesFor(points);
    if (axes == 0) {
      return new Cascade(Projection.unrotated(rows), points.dimensions(), List.of());
    }
    Projection projection = Projection.fit(rows, axes, workers);
    int leading = Math.min(headFor(points) - 1, projection.axes());
    List<Stage> stages = new ArrayList<>();
    if (projection.axes() > leading) {
      float[][] some = rows.thinned(SAMPLED_ROWS);
      Projection.Tile sample = projection.sampled(some);
      for (int first = leading; first < projection.axes(); first += Stage.AXES) {
        int end = Math.min(projection.axes(), first + Stage.AXES);
        stages.add(new Stage(first, end, sample, some.length));
      }
    }
    return new Cascade(projection, leading + 1, List.copyOf(stages));
  }

  /** Returns one of the floats of a point's head. */
  float head(Projection.Tile tile, int slot, int axis) {
    return projection.isRotated() && axis == headLength - 1
        ? tile.leftOut(slot, axis)
        : tile.coordinate(slot, axis);
  }

  void save(Saver out) {
    projection.save(out);
    out.writeInt(headLength);
    out.writeInt(stages.size());
    stages.forEach(stage -> stage.save(out));
  }

  static Cascade open(Loader in, int dimensions) {
    Projection projection = Projection.open(in, dimensions);
    int headLength = in.readInt(1, projection.axes() + 1);
    List<Stage> stages =
        Stream.generate(() -> new Stage(in, projection.axes())).limit(in.readCount()).toList();
    return new Cascade(projection, headLength, stages);
  }
}
