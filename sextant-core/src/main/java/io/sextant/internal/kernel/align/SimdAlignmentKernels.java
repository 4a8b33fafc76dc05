package io.sextant.internal.kernel.align;

import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.MIN;

import io.sextant.internal.kernel.Lanes;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;

/** Costs are looked up as bytes. The even texts' and the odd texts' then each fill a vector. */
public final class SimdAlignmentKernels implements AlignmentKernels {
  public static final AlignmentKernels INSTANCE = new SimdAlignmentKernels();

  private static final VectorSpecies<Byte> BYTES =
      Lanes.BITS < 256 ? ByteVector.SPECIES_128 : ByteVector.SPECIES_256;
  private static final VectorSpecies<Short> SHORTS = BYTES.withLanes(short.class);
  private static final int HALF = SHORTS.length();

  private SimdAlignmentKernels() {}

  @Override
  public int slot(int text) {
    int lane = text % BYTES.length();
    return text - lane + lane % 2 * HALF + lane / 2;
  }

  @Override
  public int advance(
      Costs costs, int[] query, byte[] symbols, int at, short[] cells, int first, int last) {
    int least = FULL;
    for (int text = 0; text < TEXTS; text += BYTES.length()) {
      least = Math.min(least, oneVector(costs, query, symbols, at, cells, first, last, text));
    }
    return least;
  }

  private static int oneVector(
      Costs costs,
      int[] query,
      byte[] symbols,
      int at,
      short[] cells,
      int first,
      int last,
      int text) {
    byte[] pairs = costs.pairs();
    ByteVector letters = ByteVector.fromArray(BYTES, symbols, at + text);
    ShortVector delete = ShortVector.broadcast(SHORTS, costs.delete());
    ShortVector insert = ShortVector.broadcast(SHORTS, costs.insert());
    ShortVector full = ShortVector.broadcast(SHORTS, FULL);
    int cell = first * TEXTS + text;
    ShortVector evenCorner = ShortVector.fromArray(SHORTS, cells, cell);
    ShortVector oddCorner = ShortVector.fromArray(SHORTS, cells, cell + HALF);
    ShortVector even = evenCorner.add(insert).min(full);
    ShortVector odd = oddCorner.add(insert).min(full);
    even.intoArray(cells, cell);
    odd.intoArray(cells, cell + HALF);
    ShortVector least = even.min(odd);
    for (int row = first; row < last; row++) {
      cell += TEXTS;
      ShortVector both = lookUp(pairs, query[row] * TEXTS, letters).reinterpretAsShorts();
      ShortVector evenPaired = evenCorner.add(both.and((short) 0xFF)).min(full);
      ShortVector oddPaired = oddCorner.add(both.lanewise(LSHR, Byte.SIZE)).min(full);
      evenCorner = ShortVector.fromArray(SHORTS, cells, cell);
      oddCorner = ShortVector.fromArray(SHORTS, cells, cell + HALF);
      even = evenCorner.add(insert).min(evenPaired).min(even.add(delete));
      odd = oddCorner.add(insert).min(oddPaired).min(odd.add(delete));
      even.intoArray(cells, cell);
      odd.intoArray(cells, cell + HALF);
      least = least.min(even.min(odd));
    }
    return least.reduceLanes(MIN);
  }

  private static ByteVector lookUp(byte[] table, int at, ByteVector letters) {
    ByteVector low = ByteVector.fromArray(BYTES, table, at);
    return BYTES.length() == TEXTS
        ? letters.selectFrom(low)
        : letters.selectFrom(low, ByteVector.fromArray(BYTES, table, at + TEXTS / 2));
  }
}
