package io.sextant.internal.kernel.text;

import static io.sextant.internal.kernel.Lanes.BYTES;
import static io.sextant.internal.kernel.Lanes.INTS;
import static io.sextant.internal.storage.Column.ORDER;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.sextant.internal.storage.Column;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;

final class SimdLetterKernels implements LetterKernels {
  static final LetterKernels INSTANCE = new SimdLetterKernels();

  private SimdLetterKernels() {}

  @Override
  public long differing(Column rows, long at, byte[] query, int from, int count) {
    long same = same(rows, at, query, from);
    for (int i = BYTES.length(); i < count; i += BYTES.length()) {
      same |= same(rows, at + i, query, from + i) << i;
    }
    return ~same;
  }

  private static long same(Column rows, long at, byte[] query, int from) {
    ByteVector row = ByteVector.fromMemorySegment(BYTES, rows.slice(at, 1), 0, ORDER);
    return row.eq(ByteVector.fromArray(BYTES, query, from)).toLong();
  }

  @Override
  public void addCosts(int[] letters, int count, byte[] tables, int at, int[] sums) {
    for (int i = 0; i < LETTERS; i++) {
      addPosition(letters, count, i * Byte.SIZE, tables, at + i * TABLE, sums);
    }
  }

  /** A lane's upper bytes look up letter 0, so the lane holds its cost as an int. */
  private static void addPosition(
      int[] letters, int count, int shift, byte[] tables, int at, int[] sums) {
    ByteVector low = ByteVector.fromArray(BYTES, tables, at);
    ByteVector high = ByteVector.fromArray(BYTES, tables, at + BYTES.length() % KINDS);
    for (int row = 0; row < count; row += INTS.length()) {
      IntVector four = IntVector.fromArray(INTS, letters, row);
      ByteVector one = four.lanewise(LSHR, shift).and(0xFF).reinterpretAsBytes();
      ByteVector costs = BYTES.length() < KINDS ? one.selectFrom(low, high) : one.selectFrom(low);
      costs.reinterpretAsInts().add(IntVector.fromArray(INTS, sums, row)).intoArray(sums, row);
    }
  }
}
