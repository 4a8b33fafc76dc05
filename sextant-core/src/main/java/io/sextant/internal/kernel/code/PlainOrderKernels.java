package io.sextant.internal.kernel.code;

import static io.sextant.internal.kernel.code.CodeKernels.BOXES;
import static io.sextant.internal.kernel.code.CodeKernels.LEAF;

final class PlainOrderKernels implements OrderKernels {
  static final OrderKernels INSTANCE = new PlainOrderKernels();

  private PlainOrderKernels() {}

  @Override
  public int nextBox(float[] squares, int after) {
    // This shift wraps the keys up to `after` round to the top of the signed order.
    int shift = Integer.MAX_VALUE - after;
    int least = Integer.MAX_VALUE;
    for (int box = 0; box < BOXES; box++) {
      least = Math.min(least, ((Float.floatToRawIntBits(squares[box]) & -BOXES) | box) + shift);
    }
    return least - shift;
  }

  @Override
  public int within(float[] squares, float limit) {
    int near = 0;
    for (int point = 0; point < LEAF; point++) {
      near |= squares[point] <= limit ? 1 << point : 0;
    }
    return near;
  }

  @Override
  public void rank(int[] keys, int count, int[] ranks) {
    for (int i = 0; i < count; i++) {
      int less = 0;
      for (int j = 0; j < count; j++) {
        less += (keys[j] - keys[i]) >>> 31;
      }
      ranks[i] = less;
    }
  }
}
