package io.sextant.internal.kernel.text;

import static io.sextant.internal.kernel.Lanes.BYTES;
import static io.sextant.internal.kernel.Lanes.LONGS;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.LongVector;

public final class SimdEditKernels implements EditKernels {
  public static final EditKernels INSTANCE = new SimdEditKernels();

  private SimdEditKernels() {}

  @Override
  public void columns(
      EditRule rule,
      byte[] matches,
      int bytes,
      int positions,
      long rows,
      byte[] rises,
      byte[] falls) {
    int end = positions * STRIDE;
    for (int first = 0; first < bytes; first += BYTES.length()) {
      if (rule == EditRule.LEVENSHTEIN) {
        levenshtein(matches, first, end, rows, rises, falls);
      } else if (rule == EditRule.INDEL) {
        indel(matches, first, end, rows, rises, falls);
      } else {
        withSwaps(rule.gaps(), matches, first, end, rows, rises, falls);
      }
    }
  }

  private static void levenshtein(
      byte[] matches, int first, int end, long rowBits, byte[] rises, byte[] falls) {
    LongVector rows = LongVector.broadcast(LONGS, rowBits);
    LongVector firstRows = LongVector.broadcast(LONGS, rowBits & ~(rowBits << 1));
    LongVector rise = rows;
    LongVector fall = LongVector.zero(LONGS);
    for (int at = first; at < end; at += STRIDE) {
      LongVector match = ByteVector.fromArray(BYTES, matches, at).reinterpretAsLongs();
      LongVector level = match.and(rise).add(rise).lanewise(XOR, rise).or(match.or(fall)).and(rows);
      LongVector up = fall.or(level.or(rise).lanewise(XOR, rows));
      LongVector down = level.and(rise);
      LongVector acrossRise = up.add(up).or(firstRows);
      rise = down.add(down).or(level.or(acrossRise).lanewise(XOR, rows)).and(rows);
      fall = acrossRise.and(level);
      rise.reinterpretAsBytes().intoArray(rises, at);
      fall.reinterpretAsBytes().intoArray(falls, at);
    }
  }

  private static void indel(
      byte[] matches, int first, int end, long rowBits, byte[] rises, byte[] falls) {
    LongVector rows = LongVector.broadcast(LONGS, rowBits);
    LongVector rise = rows;
    for (int at = first; at < end; at += STRIDE) {
      LongVector paired = ByteVector.fromArray(BYTES, matches, at).reinterpretAsLongs().and(rise);
      rise = rise.add(paired).or(rise.lanewise(XOR, paired)).and(rows);
      rise.reinterpretAsBytes().intoArray(rises, at);
      rise.lanewise(XOR, rows).reinterpretAsBytes().intoArray(falls, at);
    }
  }

  private static void withSwaps(
      long gapBits, byte[] matches, int first, int end, long rowBits, byte[] rises, byte[] falls) {
    LongVector rows = LongVector.broadcast(LONGS, rowBits);
    LongVector firstRows = LongVector.broadcast(LONGS, rowBits & ~(rowBits << 1));
    LongVector gaps = LongVector.broadcast(LONGS, gapBits);
    LongVector rise = rows;
    LongVector fall = LongVector.zero(LONGS);
    LongVector steep = fall;
    LongVector lastMatch = fall;
    LongVector begun = fall;
    for (int at = first; at < end; at += STRIDE) {
      LongVector match = ByteVector.fromArray(BYTES, matches, at).reinterpretAsLongs().and(rows);
      LongVector seeds = match.and(steep);
      seeds = seeds.add(seeds);
      LongVector run = rise.and(gaps);
      LongVector below = seeds.and(run).add(run).lanewise(XOR, run).or(seeds);
      LongVector free = below.and(lastMatch).or(match.add(match).and(begun).or(match));
      LongVector level = free.and(rise).add(rise).lanewise(XOR, rise).or(free.or(fall)).and(rows);
      LongVector up = fall.or(level.or(rise).lanewise(XOR, rows));
      LongVector down = level.and(rise);
      LongVector acrossRise = up.add(up).or(firstRows);
      rise = down.add(down).or(level.or(acrossRise).lanewise(XOR, rows)).and(rows);
      fall = acrossRise.and(level);
      steep = level.lanewise(XOR, rows);
      begun = steep.add(steep).and(match).or(begun.and(acrossRise)).and(gaps);
      lastMatch = match;
      rise.reinterpretAsBytes().intoArray(rises, at);
      fall.reinterpretAsBytes().intoArray(falls, at);
    }
  }

  @Override
  public void jaro(
      byte[] matches, int bytes, int positions, long rows, long near, int window, byte[] taken) {
    long firstRows = rows & ~(rows << 1);
    for (int first = 0; first < bytes; first += BYTES.length()) {
      long inWindow = near;
      LongVector used = LongVector.zero(LONGS);
      for (int position = 0; position < positions; position++) {
        int at = first + position * STRIDE;
        LongVector match = ByteVector.fromArray(BYTES, matches, at).reinterpretAsLongs();
        LongVector free = used.lanewise(XOR, rows).and(match.and(inWindow));
        used = free.lanewise(XOR, rows).add(firstRows).and(free).or(used);
        used.reinterpretAsBytes().intoArray(taken, at);
        inWindow = ((inWindow << 1) | (position < window ? firstRows : 0)) & rows;
      }
    }
  }
}
