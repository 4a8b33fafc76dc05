package io.sextant.internal.kernel.code;

import io.sextant.internal.storage.Column;

public final class PlainCodeKernels implements CodeKernels {
  public static final CodeKernels INSTANCE = new PlainCodeKernels();

  private PlainCodeKernels() {}

  @Override
  public int toBoxes(float[] query, Column nodes, long at, float limit, float[] squares) {
    int near = 0;
    for (int box = 0; box < BOXES; box++) {
      float sum = 0;
      for (int axis = 0; axis < query.length; axis++) {
        long low = at + (2L * axis * BOXES + box) * Float.BYTES;
        float below = nodes.getFloat(low) - query[axis];
        float above = query[axis] - nodes.getFloat(low + BOXES * Float.BYTES);
        float gap = Math.max(0, Math.max(below, above));
        sum += gap * gap;
      }
      squares[box] = sum;
      near |= sum <= limit ? 1 << box : 0;
    }
    return near;
  }

  @Override
  public int toPoints(float[] query, Column leaves, long at, float limit, float[] squares) {
    int near = 0;
    for (int point = 0; point < LEAF; point++) {
      float sum = 0;
      for (int axis = 0; axis < query.length; axis++) {
        squares[LEAF + point] = sum;
        float gap = leaves.getFloat(at + ((long) axis * LEAF + point) * Float.BYTES) - query[axis];
        sum += gap * gap;
      }
      squares[point] = sum;
      near |= sum <= limit ? 1 << point : 0;
    }
    return near;
  }

  @Override
  public void toLines(
      float[] query, float[] scales, Column lines, int[] rows, int count, float[] sums) {
    for (int i = 0; i < count; i++) {
      float sum = 0;
      for (int b = 0; b < LINE; b++) {
        int slot = CodeKernels.slot(b);
        float gap = (lines.getByte((long) rows[i] * LINE + b) & 0xFF) * scales[slot] + query[slot];
        sum += gap * gap;
      }
      sums[i] += sum;
    }
  }
}
