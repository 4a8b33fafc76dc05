package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.CodeKernels.LINE;

import io.sextant.internal.embed.Projection;
import io.sextant.internal.kernel.code.CodeKernels;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.nio.ByteBuffer;

/**
 * One step of the cascade: how a run of axes is coded in one cache line a row. A line holds a byte
 * for each axis, then as floats the length left out after them, and how far the bytes of this and
 * all earlier stages are from the coordinates that they stand for.
 */
final class Stage {
  static final int AXES = LINE - 2 * Float.BYTES;
  static final int LEFT_OUT_AT = AXES;
  static final int ERROR_AT = AXES + Float.BYTES;

  private static final int TOP = 255;

  private final int first;
  final int end;
  private final float[] lows;

  /** In the kernel's order. */
  final float[] scales;

  /** What decoding in float can add to the error. */
  private final double rounding;

  /** Spreads the bytes over the range of a sample. A later outlier just has a large error. */
  Stage(int first, int end, Projection.Tile sample, int sampled) {
    this.first = first;
    this.end = end;
    lows = new float[AXES];
    scales = new float[LINE];
    double extent = 0;
    for (int i = 0; i < end - first; i++) {
      float low = Float.POSITIVE_INFINITY;
      float high = Float.NEGATIVE_INFINITY;
      for (int slot = 0; slot < sampled; slot++) {
        // Nearly all points have a length below 2, so the rest must not stretch the range.
        float value = Math.clamp(sample.coordinate(slot, first + i), -1f, 1f);
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
      float margin = (high - low) / 8;
      lows[i] = low - margin;
      scales[CodeKernels.slot(i)] = Math.max((high - low + 2 * margin) / TOP, 0x1p-40f);
      extent += Math.abs(lows[i]) + TOP * scales[CodeKernels.slot(i)];
    }
    rounding = 0x1p-22 * extent;
  }

  /** Reads a stage among so many axes. */
  Stage(Loader in, int axes) {
    first = in.readInt(0, axes);
    end = in.readInt(first, Math.min(axes, first + AXES));
    lows = in.readFloats();
    scales = in.readFloats();
    rounding = in.readDouble();
    in.require(lows.length == AXES && scales.length == LINE, "a stage is cut short");
  }

  void save(Saver out) {
    out.writeInt(first);
    out.writeInt(end);
    out.writeFloats(lows);
    out.writeFloats(scales);
    out.writeDouble(rounding);
  }

  /**
   * Writes a point's line, and returns its error.
   *
   * @param earlierError what the stage before returned
   */
  double encode(Projection.Tile tile, int slot, double earlierError, ByteBuffer line) {
    double squares = earlierError * earlierError;
    for (int i = 0; i < end - first; i++) {
      double scale = scales[CodeKernels.slot(i)];
      double value = (double) tile.coordinate(slot, first + i) - lows[i];
      int code = Math.clamp((int) (value / scale + 0.5), 0, TOP);
      line.put(i, (byte) code);
      squares += (value - code * scale) * (value - code * scale);
    }
    float error = Math.nextUp((float) (Math.sqrt(squares) + rounding));
    line.putFloat(LEFT_OUT_AT, tile.leftOut(slot, end)).putFloat(ERROR_AT, error);
    return error;
  }

  /** Writes the query's side for the kernel, and returns the length that it leaves out. */
  float prepare(Projection.Tile queries, int slot, float[] out) {
    for (int i = 0; i < end - first; i++) {
      out[CodeKernels.slot(i)] = lows[i] - queries.coordinate(slot, first + i);
    }
    return queries.leftOut(slot, end);
  }
}
