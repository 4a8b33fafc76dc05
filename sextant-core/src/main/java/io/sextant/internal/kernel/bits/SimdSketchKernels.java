package io.sextant.internal.kernel.bits;

import static io.sextant.internal.kernel.Lanes.LONGS;
import static io.sextant.internal.storage.Column.ORDER;
import static jdk.incubator.vector.VectorOperators.BIT_COUNT;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.sextant.internal.storage.Column;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.LongVector;

final class SimdSketchKernels implements SketchKernels {
  static final SketchKernels INSTANCE = new SimdSketchKernels();

  private SimdSketchKernels() {}

  @Override
  public long near(Column sketches, long at, int count, long sketch, int slack) {
    MemorySegment segment = sketches.slice(at, (long) count * Long.BYTES);
    LongVector query = LongVector.broadcast(LONGS, sketch);
    LongVector tooMany = LongVector.broadcast(LONGS, slack + 1L);
    long near = 0;
    for (long i = 0; i < count; i += LONGS.length()) {
      LongVector some = LongVector.fromMemorySegment(LONGS, segment, i * Long.BYTES, ORDER);
      near |= some.lanewise(XOR, query).lanewise(BIT_COUNT).compare(LT, tooMany).toLong() << i;
    }
    return near & (-1L >>> -count);
  }
}
