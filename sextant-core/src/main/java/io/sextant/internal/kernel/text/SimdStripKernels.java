package io.sextant.internal.kernel.text;

import static io.sextant.internal.kernel.Lanes.LONGS;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.sextant.internal.kernel.Lanes;
import io.sextant.internal.storage.Column;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

final class SimdStripKernels implements StripKernels {
  static final StripKernels INSTANCE = new SimdStripKernels();

  private static final int LANES = LONGS.length();
  private static final VectorSpecies<Byte> BYTES =
      Lanes.BITS < 256 ? ByteVector.SPECIES_128 : ByteVector.SPECIES_256;

  private SimdStripKernels() {}

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public void advance(EditRule rule, Strip strip, int from, int known, int to) {
    if (rule == EditRule.LEVENSHTEIN) {
      strip.begin(from - 1, true);
      resume(strip, from, known, to);
    } else if (rule == EditRule.INDEL) {
      indel(strip, from, known, to);
    } else {
      withSwaps(rule.gaps(), strip, from, known, to);
    }
  }

  /** Keeps the complements of falls and of rises across, which shortens the chain of each step. */
  @Override
  public void resume(Strip strip, int from, int known, int to) {
    long[] cells = strip.cells;
    long[] masks = strip.masks;
    int[] columns = strip.columns;
    LongVector ones = LongVector.broadcast(LONGS, -1);
    LongVector corner = LongVector.fromArray(LONGS, strip.corners, 0);
    LongVector cell = LongVector.fromArray(LONGS, cells, (from - 1) * LANES);
    LongVector rise = LongVector.fromArray(LONGS, strip.rises, 0);
    LongVector noFall = LongVector.fromArray(LONGS, strip.falls, 0).lanewise(XOR, ones);
    for (int column = from; column <= to; column++) {
      LongVector above =
          column <= known ? LongVector.fromArray(LONGS, cells, column * LANES) : corner.sub(ones);
      LongVector step = above.sub(corner);
      corner = above;
      LongVector fallIn = step.lanewise(LSHR, 63);
      LongVector match = LongVector.fromArray(LONGS, masks, columns[column]);
      LongVector free = match.or(fallIn);
      LongVector neither = match.lanewise(XOR, ones).and(noFall);
      LongVector sum = free.and(rise).add(rise);
      LongVector noUp = sum.or(rise.or(free)).and(noFall);
      LongVector down = sum.lanewise(XOR, rise).or(free).and(rise);
      LongVector noAcrossRise = noUp.add(noUp).or(step.add(ones).lanewise(LSHR, 63));
      rise = down.add(down).or(fallIn).or(noAcrossRise.and(neither));
      noFall = noAcrossRise.or(neither);
      cell = cell.sub(noUp.lanewise(LSHR, 63).add(down.lanewise(LSHR, 63)).add(ones));
      cell.intoArray(cells, column * LANES);
    }
    rise.intoArray(strip.rises, 0);
    noFall.lanewise(XOR, ones).intoArray(strip.falls, 0);
    corner.intoArray(strip.corners, 0);
  }

  private static void indel(Strip strip, int from, int known, int to) {
    long[] cells = strip.cells;
    long[] masks = strip.masks;
    int[] columns = strip.columns;
    LongVector ones = LongVector.broadcast(LONGS, -1);
    LongVector corner = LongVector.fromArray(LONGS, cells, (from - 1) * LANES);
    LongVector cell = corner.add(Strip.ROWS);
    cell.intoArray(cells, (from - 1) * LANES);
    LongVector rise = ones;
    for (int column = from; column <= to; column++) {
      LongVector above =
          column <= known ? LongVector.fromArray(LONGS, cells, column * LANES) : corner.sub(ones);
      LongVector fallIn = above.sub(corner).lanewise(LSHR, 63);
      corner = above;
      LongVector paired = LongVector.fromArray(LONGS, masks, columns[column]).and(rise);
      LongVector sum = rise.add(fallIn).add(paired);
      LongVector carry = sum.lanewise(XOR, ones).and(rise).or(paired).lanewise(LSHR, 63);
      rise = sum.or(rise.lanewise(XOR, paired));
      cell = cell.sub(carry.add(carry).add(ones));
      cell.intoArray(cells, column * LANES);
    }
    rise.intoArray(strip.rises, 0);
    rise.lanewise(XOR, ones).intoArray(strip.falls, 0);
  }

  /** It calls no helpers: in a method this long they are not inlined, and their vectors box. */
  private static void withSwaps(long gapBits, Strip strip, int from, int known, int to) {
    long[] cells = strip.cells;
    LongVector ones = LongVector.broadcast(LONGS, -1);
    LongVector one = LongVector.broadcast(LONGS, 1);
    LongVector gaps = LongVector.broadcast(LONGS, gapBits);
    LongVector corner = LongVector.fromArray(LONGS, cells, (from - 1) * LANES);
    LongVector cell = corner.add(Strip.ROWS);
    cell.intoArray(cells, (from - 1) * LANES);
    LongVector rise = ones;
    LongVector fall = LongVector.zero(LONGS);
    LongVector steep = fall;
    LongVector lastMatch = fall;
    LongVector begun = fall;
    for (int column = from; column <= to; column++) {
      LongVector above =
          column <= known ? LongVector.fromArray(LONGS, cells, column * LANES) : corner.sub(ones);
      LongVector border = LongVector.fromArray(LONGS, strip.swaps, column * LANES);
      LongVector match = LongVector.fromArray(LONGS, strip.masks, strip.columns[column]);
      LongVector fallIn = above.sub(corner).lanewise(LSHR, 63);
      LongVector seeds = match.and(steep);
      LongVector run = rise.and(gaps);
      LongVector entering = seeds.add(seeds).or(border.and(one));
      LongVector below = entering.and(run).add(run).lanewise(XOR, run).or(entering);
      LongVector across = match.add(match).or(border.lanewise(LSHR, 1).and(one)).and(begun);
      LongVector free = below.and(lastMatch).or(across.or(match).or(fallIn));
      LongVector level = free.and(rise).add(rise).lanewise(XOR, rise).or(free.or(fall));
      LongVector up = fall.or(level.or(rise).lanewise(XOR, ones));
      LongVector down = level.and(rise);
      LongVector acrossRise = up.add(up).or(corner.sub(above).lanewise(LSHR, 63));
      corner = above;
      rise = down.add(down).or(fallIn).or(level.or(acrossRise).lanewise(XOR, ones));
      fall = acrossRise.and(level);
      cell = cell.add(up.lanewise(LSHR, 63).sub(down.lanewise(LSHR, 63)));
      cell.intoArray(cells, column * LANES);
      steep = level.lanewise(XOR, ones);
      LongVector beginning = steep.add(steep).or(border.lanewise(LSHR, 2)).and(match);
      begun = begun.and(acrossRise).or(beginning).and(gaps);
      lastMatch = match;
      below
          .and(run)
          .or(seeds)
          .lanewise(LSHR, 63)
          .or(match.lanewise(LSHR, 63).lanewise(LSHL, 1))
          .or(steep.lanewise(LSHR, 63).lanewise(LSHL, 2))
          .intoArray(strip.swaps, column * LANES);
    }
    rise.intoArray(strip.rises, 0);
    fall.intoArray(strip.falls, 0);
  }

  @Override
  public int fewSymbols() {
    return BYTES.length();
  }

  @Override
  public void find(Column text, long at, int[] symbols, int count, Strip strip, int lane) {
    MemorySegment letters = text.slice(at, 1);
    long[] masks = strip.masks;
    for (int row = 0; row < Strip.ROWS; row += 2 * BYTES.length()) {
      ByteVector low = ByteVector.fromMemorySegment(BYTES, letters, row, Column.ORDER);
      ByteVector high =
          ByteVector.fromMemorySegment(BYTES, letters, row + BYTES.length(), Column.ORDER);
      for (int i = 0; i < count; i++) {
        ByteVector symbol = ByteVector.broadcast(BYTES, (byte) symbols[i]);
        long rows = low.eq(symbol).toLong() | (high.eq(symbol).toLong() << BYTES.length());
        int entry = symbols[i] * LANES + lane;
        masks[entry] = row == 0 ? rows : masks[entry] | (rows << row);
      }
    }
  }
}
