package io.sextant.internal.kernel.code;

import static io.sextant.internal.kernel.Lanes.FLOATS;
import static io.sextant.internal.kernel.Lanes.INTS;
import static io.sextant.internal.kernel.Lanes.multiplyAdd;
import static io.sextant.internal.storage.Column.ORDER;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.sextant.internal.storage.Column;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

public final class SimdCodeKernels implements CodeKernels {
  public static final CodeKernels INSTANCE = new SimdCodeKernels();

  private static final int WIDTH = FLOATS.length();
  private static final long VECTOR_BYTES = FLOATS.vectorByteSize();
  private static final long SIDE_BYTES = (long) BOXES * Float.BYTES;
  private static final int WORDS = LINE / Integer.BYTES;

  private SimdCodeKernels() {}

  @Override
  public int toBoxes(float[] query, Column nodes, long at, float limit, float[] squares) {
    MemorySegment bytes = nodes.slice(at, 2 * SIDE_BYTES * query.length);
    int near = 0;
    // Two vectors at a time, since starting a loop costs more than a few axes do. They are written
    // out, since deep in a walk a helper might not be inlined, and would box.
    for (int box = 0; box < BOXES; box += 2 * WIDTH) {
      FloatVector first = FloatVector.zero(FLOATS);
      FloatVector second = first;
      long low = (long) box * Float.BYTES;
      for (int axis = 0; axis < query.length; axis++, low += 2 * SIDE_BYTES) {
        FloatVector point = FloatVector.broadcast(FLOATS, query[axis]);
        FloatVector below = FloatVector.fromMemorySegment(FLOATS, bytes, low, ORDER).sub(point);
        FloatVector above =
            point.sub(FloatVector.fromMemorySegment(FLOATS, bytes, low + SIDE_BYTES, ORDER));
        // At most one is positive. A float maximum takes five instructions on x86, an int one.
        FloatVector gap =
            below.reinterpretAsInts().max(above.reinterpretAsInts()).max(0).reinterpretAsFloats();
        first = first.add(gap.mul(gap));
        if (WIDTH < BOXES) {
          long next = low + VECTOR_BYTES;
          below = FloatVector.fromMemorySegment(FLOATS, bytes, next, ORDER).sub(point);
          above = point.sub(FloatVector.fromMemorySegment(FLOATS, bytes, next + SIDE_BYTES, ORDER));
          gap =
              below.reinterpretAsInts().max(above.reinterpretAsInts()).max(0).reinterpretAsFloats();
          second = second.add(gap.mul(gap));
        }
      }
      first.intoArray(squares, box);
      near |= (int) first.compare(LE, limit).toLong() << box;
      if (WIDTH < BOXES) {
        second.intoArray(squares, box + WIDTH);
        near |= (int) second.compare(LE, limit).toLong() << (box + WIDTH);
      }
    }
    return near;
  }

  /** Four sums hide the latency of the multiply-add, and read a leaf in the order of memory. */
  @Override
  public int toPoints(float[] query, Column leaves, long at, float limit, float[] squares) {
    MemorySegment bytes = leaves.slice(at, (long) query.length * LEAF * Float.BYTES);
    int last = query.length - 1;
    for (int point = 0; point < LEAF; point += 4 * WIDTH) {
      FloatVector a = FloatVector.zero(FLOATS);
      FloatVector b = a;
      FloatVector c = a;
      FloatVector d = a;
      for (int axis = 0; axis < last; axis++) {
        long from = ((long) axis * LEAF + point) * Float.BYTES;
        FloatVector coordinate = FloatVector.broadcast(FLOATS, query[axis]);
        a = addSquare(a, coordinate, bytes, from);
        b = addSquare(b, coordinate, bytes, from + VECTOR_BYTES);
        if (4 * WIDTH <= LEAF) {
          c = addSquare(c, coordinate, bytes, from + 2 * VECTOR_BYTES);
          d = addSquare(d, coordinate, bytes, from + 3 * VECTOR_BYTES);
        }
      }
      a.intoArray(squares, LEAF + point);
      b.intoArray(squares, LEAF + point + WIDTH);
      if (4 * WIDTH <= LEAF) {
        c.intoArray(squares, LEAF + point + 2 * WIDTH);
        d.intoArray(squares, LEAF + point + 3 * WIDTH);
      }
    }
    FloatVector coordinate = FloatVector.broadcast(FLOATS, query[last]);
    int near = 0;
    for (int point = 0; point < LEAF; point += WIDTH) {
      long from = ((long) last * LEAF + point) * Float.BYTES;
      FloatVector gap = FloatVector.fromMemorySegment(FLOATS, bytes, from, ORDER).sub(coordinate);
      FloatVector sums = gap.mul(gap).add(FloatVector.fromArray(FLOATS, squares, LEAF + point));
      sums.intoArray(squares, point);
      near |= (int) sums.compare(LE, limit).toLong() << point;
    }
    return near;
  }

  private static FloatVector addSquare(
      FloatVector sums, FloatVector coordinate, MemorySegment bytes, long at) {
    FloatVector gap = FloatVector.fromMemorySegment(FLOATS, bytes, at, ORDER).sub(coordinate);
    return multiplyAdd(gap, gap, sums);
  }

  @Override
  public void toLines(
      float[] query, float[] scales, Column lines, int[] rows, int count, float[] sums) {
    MemorySegment bytes = lines.gather(0, rows, 0, count);
    for (int i = 0; i < count; i++) {
      long at = (long) rows[i] * LINE;
      FloatVector even = FloatVector.zero(FLOATS);
      FloatVector odd = even;
      for (int word = 0; word < WORDS; word += WIDTH) {
        // Taking each int's bytes apart works at every width, which a widening load does not.
        IntVector four =
            IntVector.fromMemorySegment(INTS, bytes, at + (long) word * Integer.BYTES, ORDER);
        FloatVector a = gap(four.and(0xFF), query, scales, word);
        FloatVector b = gap(four.lanewise(LSHR, 8).and(0xFF), query, scales, WORDS + word);
        FloatVector c = gap(four.lanewise(LSHR, 16).and(0xFF), query, scales, 2 * WORDS + word);
        FloatVector d = gap(four.lanewise(LSHR, 24), query, scales, 3 * WORDS + word);
        even = multiplyAdd(c, c, multiplyAdd(a, a, even));
        odd = multiplyAdd(d, d, multiplyAdd(b, b, odd));
      }
      sums[i] += even.add(odd).reduceLanes(ADD);
    }
  }

  private static FloatVector gap(IntVector codes, float[] query, float[] scales, int slot) {
    return multiplyAdd(
        (FloatVector) codes.convert(I2F, 0),
        FloatVector.fromArray(FLOATS, scales, slot),
        FloatVector.fromArray(FLOATS, query, slot));
  }
}
