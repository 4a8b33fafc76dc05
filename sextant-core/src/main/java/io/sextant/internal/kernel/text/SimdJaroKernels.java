package io.sextant.internal.kernel.text;

import static io.sextant.internal.kernel.Lanes.LONGS;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.LongVector;

/**
 * Both loops rest on {@code x & (x - flag)}, which clears the lowest bit of x if the flag is 1 and
 * nothing if it is 0, and on the sign of a negated bit, which tells whether there was one.
 */
final class SimdJaroKernels implements JaroKernels {
  static final JaroKernels INSTANCE = new SimdJaroKernels();

  private static final int LANES = LONGS.length();

  private SimdJaroKernels() {}

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public void match(
      int word, long[] places, int positions, long[] windows, long[] idle, long[] taken) {
    LongVector allIdle = LongVector.broadcast(LONGS, word == 0 ? 1 : 0);
    LongVector window = LongVector.fromArray(LONGS, windows, 0);
    LongVector near = LongVector.fromArray(LONGS, taken, 0);
    LongVector ones = LongVector.broadcast(LONGS, -1);
    LongVector free = ones;
    for (int position = 0; position < positions; position++) {
      LongVector open = LongVector.fromArray(LONGS, idle, position * LANES).or(allIdle);
      LongVector fitting =
          LongVector.fromArray(LONGS, places, position * LANES).and(near).and(free);
      LongVector others = fitting.sub(open).and(fitting);
      free = free.lanewise(XOR, fitting).or(others);
      open.sub(others.sub(fitting).lanewise(LSHR, 63)).intoArray(idle, position * LANES);
      LongVector gap = LongVector.broadcast(LONGS, Math.abs(word * Long.SIZE - position - 1) - 1);
      near = near.add(near).or(gap.sub(window).lanewise(LSHR, 63));
    }
    free.lanewise(XOR, ones).intoArray(taken, 0);
  }

  @Override
  public void keepOutOfOrder(long[] places, int positions, long[] idle, long[] taken) {
    LongVector one = LongVector.broadcast(LONGS, 1);
    LongVector waiting = LongVector.fromArray(LONGS, taken, 0);
    LongVector wrong = waiting;
    for (int at = 0; at < positions * LANES; at += LANES) {
      LongVector open = LongVector.fromArray(LONGS, idle, at);
      LongVector later = waiting.add(open.sub(one)).and(waiting);
      LongVector right = waiting.lanewise(XOR, later).and(LongVector.fromArray(LONGS, places, at));
      wrong = wrong.lanewise(XOR, right);
      open.add(later.sub(waiting).lanewise(LSHR, 63)).intoArray(idle, at);
      waiting = later;
    }
    wrong.intoArray(taken, 0);
  }
}
