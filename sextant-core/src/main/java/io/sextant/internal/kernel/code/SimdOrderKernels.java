package io.sextant.internal.kernel.code;

import static io.sextant.internal.kernel.Lanes.FLOATS;
import static io.sextant.internal.kernel.Lanes.INTS;
import static io.sextant.internal.kernel.code.CodeKernels.BOXES;
import static io.sextant.internal.kernel.code.CodeKernels.LEAF;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.MIN;

import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

final class SimdOrderKernels implements OrderKernels {
  static final OrderKernels INSTANCE = new SimdOrderKernels();

  private static final int WIDTH = INTS.length();
  private static final int[] NUMBERS = IntStream.range(0, BOXES).toArray();

  private SimdOrderKernels() {}

  @Override
  public int nextBox(float[] squares, int after) {
    int shift = Integer.MAX_VALUE - after;
    IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
    for (int box = 0; box < BOXES; box += WIDTH) {
      IntVector bits = FloatVector.fromArray(FLOATS, squares, box).reinterpretAsInts();
      least = least.min(bits.and(-BOXES).or(IntVector.fromArray(INTS, NUMBERS, box)).add(shift));
    }
    return least.reduceLanes(MIN) - shift;
  }

  @Override
  public int within(float[] squares, float limit) {
    int near = 0;
    for (int at = 0; at < LEAF; at += WIDTH) {
      near |= (int) FloatVector.fromArray(FLOATS, squares, at).compare(LE, limit).toLong() << at;
    }
    return near;
  }

  @Override
  public void rank(int[] keys, int count, int[] ranks) {
    // Keys are padded to whole runs, since a loop of a fixed length is never mispredicted.
    for (int i = 0; i < RUN; i += WIDTH) {
      IntVector.broadcast(INTS, Integer.MAX_VALUE).intoArray(keys, count + i);
    }
    for (int i = 0; i < count; i += 2 * WIDTH) {
      IntVector first = IntVector.fromArray(INTS, keys, i);
      IntVector second = IntVector.fromArray(INTS, keys, i + WIDTH);
      IntVector firstRanks = IntVector.zero(INTS);
      IntVector secondRanks = firstRanks;
      for (int run = 0; run < count; run += RUN) {
        for (int j = 0; j < RUN; j++) {
          IntVector other = IntVector.broadcast(INTS, keys[run + j]);
          firstRanks = firstRanks.add(other.sub(first).lanewise(LSHR, 31));
          secondRanks = secondRanks.add(other.sub(second).lanewise(LSHR, 31));
        }
      }
      firstRanks.intoArray(ranks, i);
      secondRanks.intoArray(ranks, i + WIDTH);
    }
  }
}
