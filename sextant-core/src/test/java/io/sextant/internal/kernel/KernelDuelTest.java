package io.sextant.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sextant.internal.kernel.DistanceKernels.Norm;
import io.sextant.internal.storage.Column;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SIMD against plain kernels on seeded input. The build runs this at 128, 256 and 512 bits. */
class KernelDuelTest {
  private final SplittableRandom random = new SplittableRandom(7);

  @Test
  void runsAtTheWidthAskedFor() {
    assertThat(Lanes.BYTES.vectorBitSize())
        .isEqualTo(Integer.getInteger("sextant.vectorBits", Lanes.BITS));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 31, 33, 63, 64, 65, 135, 784})
  void distancesAreTheSameDoubles(int length) {
    double[] query = random.doubles(length, -1e3, 1e3).toArray();
    double[] doubles = random.doubles(length, -1, 1).toArray();
    Column doubleRow = Column.allocate(8L * length + 8);
    doubleRow.write(8, doubles, 0, length);
    Column floatRow = floats(length + 1);
    byte[] queryBytes = bytes(length);
    Column byteRow = column(length + 3);

    DistanceKernels simd = SimdDistanceKernels.INSTANCE;
    DistanceKernels plain = PlainDistanceKernels.INSTANCE;
    double all = Double.POSITIVE_INFINITY;
    for (Norm norm : List.of(Norm.L1, Norm.L2, new Norm(3), new Norm(10), Norm.MAX, Norm.DOT)) {
      assertThat(simd.sumTo(norm, query, new Reals(doubleRow, Double.BYTES, 0), 8, all))
          .isEqualTo(DistanceKernels.sum(norm, query, doubles));
      for (Reals row :
          List.of(
              new Reals(doubleRow, 8, 0), new Reals(floatRow, 4, 0), new Reals(byteRow, 1, 128))) {
        assertThat(simd.sumTo(norm, query, row, row.size(), all))
            .isEqualTo(plain.sumTo(norm, query, row, row.size(), all));
      }
      if (norm.suitsBytes()) {
        assertThat(simd.sumToBytes(norm, queryBytes, byteRow, 3, Long.MAX_VALUE))
            .isEqualTo(plain.sumToBytes(norm, queryBytes, byteRow, 3, Long.MAX_VALUE));
      }
    }
  }

  @Test
  void byteDistancesPassTheRangeOfAnInt() {
    byte[] lows = new byte[70_001];
    byte[] highs = new byte[lows.length];
    Arrays.fill(lows, Byte.MIN_VALUE);
    Arrays.fill(highs, Byte.MAX_VALUE);
    Column row = Column.allocate(highs.length);
    row.write(0, highs, 0, highs.length);
    assertThat(SimdDistanceKernels.INSTANCE.sumToBytes(Norm.L2, lows, row, 0, Long.MAX_VALUE))
        .isEqualTo(255L * 255 * lows.length);
    assertThat(SimdDistanceKernels.INSTANCE.sumToBytes(Norm.L1, lows, row, 0, Long.MAX_VALUE))
        .isEqualTo(255L * lows.length);
  }

  @ParameterizedTest
  @ValueSource(
      longs = {0x7F7F7F7F7F7F7F7FL, 0x001F001F001F001FL, 0x7FFFFFFF7FFFFFFFL, 0xFFFFFFFFFFL, -1})
  void editColumnsAgree(long rows) {
    byte[] matches = bytes(20 * EditKernels.STRIDE);
    byte[][] out = new byte[4][matches.length];
    for (EditRule rule : EditRule.values()) {
      SimdEditKernels.INSTANCE.columns(rule, matches, 128, 20, rows, out[0], out[1]);
      PlainEditKernels.INSTANCE.columns(rule, matches, 128, 20, rows, out[2], out[3]);
      assertThat(out[0]).isEqualTo(out[2]);
      assertThat(out[1]).isEqualTo(out[3]);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4, 8, 12, 16, 68, 72})
  void countsAreThoseOfALoop(int used) {
    int blocks = 3;
    int words = blocks * CountKernels.BLOCK_WORDS;
    Column bitmaps = column(80 * words * 8);
    long[] starts = random.longs(used, 0, 80).map(bitmap -> bitmap * words * 8).toArray();
    int planes = Math.max(CountKernels.MIN_PLANES, 32 - Integer.numberOfLeadingZeros(used));
    for (CountKernels kernels : List.of(SimdCountKernels.INSTANCE, PlainCountKernels.INSTANCE)) {
      long[] counts = random.longs((long) words * planes).toArray();
      kernels.count(bitmaps, starts, used, 1, blocks, counts, planes);
      for (int least = 0; least <= used; least++) {
        long[] expected = new long[words - CountKernels.BLOCK_WORDS];
        for (int bit = 0; bit < expected.length * 64; bit++) {
          int row = CountKernels.BLOCK_ROWS + bit;
          int count = 0;
          for (long start : starts) {
            count += (bitmaps.getByte(start + row / 8) >> (row % 8)) & 1;
          }
          expected[bit / 64] |= count >= least ? 1L << bit : 0;
        }
        long[] out = new long[expected.length];
        kernels.atLeast(counts, planes, 1, blocks, least, out);
        assertThat(out).isEqualTo(expected);
        if (used - least <= CountKernels.SOME && used % CountKernels.WIDE_GROUP == 0) {
          Arrays.fill(out, 5);
          kernels.someMisses(
              bitmaps,
              starts,
              used,
              CountKernels.BLOCK_ROWS + 1,
              words * 64 - 1,
              used - least,
              out);
          assertThat(out).isEqualTo(expected);
        }
        if (used - least <= CountKernels.FEW) {
          Arrays.fill(out, 5);
          kernels.fewMisses(bitmaps, starts, used, 1, blocks, used - least, out);
          assertThat(out).isEqualTo(expected);
        }
      }
    }
  }

  @Test
  void findsTheWordsThatAreNotEmpty() {
    long[] words = new long[70];
    words[2] = words[3] = words[40] = words[66] = words[67] = Long.MIN_VALUE;
    for (CountKernels kernels : List.of(SimdCountKernels.INSTANCE, PlainCountKernels.INSTANCE)) {
      assertThat(kernels.nonEmpty(words, 3)).isEqualTo(1L | 1L << 37 | 1L << 63);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 17, 64, 65, 200})
  void productsStayWithinTheStatedRounding(int depth) {
    int rows = 7;
    float[] left = floatArray(rows * depth);
    float[] right = floatArray(depth * 40);
    Panels panels = new Panels(depth, 40, (row, column) -> right[row * 40 + column]);
    for (MatrixKernels kernels : List.of(SimdMatrixKernels.INSTANCE, PlainMatrixKernels.INSTANCE)) {
      float[] out = floatArray(rows * panels.width());
      kernels.multiply(left, rows, panels, out);
      for (int i = 0; i < rows * 40; i++) {
        double sum = 0;
        double size = 0;
        for (int k = 0; k < depth; k++) {
          double term = (double) left[i / 40 * depth + k] * right[k * 40 + i % 40];
          sum += term;
          size += Math.abs(term);
        }
        assertThat((double) out[i / 40 * panels.width() + i % 40])
            .isCloseTo(sum, within(size * MatrixKernels.roundings(depth) * 0x1p-24));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 16, 24})
  void codeDistancesAgree(int axes) {
    float[] query = floatArray(axes);
    float limit = axes * 0.4f;
    float[] simd = new float[2 * CodeKernels.LEAF];
    float[] plain = new float[simd.length];
    Column points = floats(axes * CodeKernels.LEAF);
    assertThat(SimdCodeKernels.INSTANCE.toPoints(query, points, 0, limit, simd))
        .isEqualTo(PlainCodeKernels.INSTANCE.toPoints(query, points, 0, limit, plain));
    assertThat(simd).containsExactly(plain, within(1e-5f));

    float[] corners = floatArray(2 * axes * CodeKernels.BOXES);
    for (int i = 0; i < corners.length; i++) {
      if (i / CodeKernels.BOXES % 2 == 1) {
        corners[i] = corners[i - CodeKernels.BOXES] + random.nextFloat(0.3f);
      }
    }
    Column boxes = Column.allocate(4L * corners.length);
    boxes.write(0, corners, 0, corners.length);
    assertThat(SimdCodeKernels.INSTANCE.toBoxes(query, boxes, 0, limit, simd))
        .isEqualTo(PlainCodeKernels.INSTANCE.toBoxes(query, boxes, 0, limit, plain));
    assertThat(simd).containsExactly(plain, within(1e-5f));
  }

  @Test
  void lineDistancesAgree() {
    float[] query = floatArray(CodeKernels.LINE);
    float[] scales = floatArray(CodeKernels.LINE);
    Column lines = column(10 * CodeKernels.LINE);
    int[] rows = {9, 0, 4, 4};
    float[] simd = floatArray(rows.length);
    float[] plain = simd.clone();
    SimdCodeKernels.INSTANCE.toLines(query, scales, lines, rows, rows.length, simd);
    PlainCodeKernels.INSTANCE.toLines(query, scales, lines, rows, rows.length, plain);
    assertThat(simd).containsExactly(plain, within(plain[0] * 0x1p-18f));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 100, 127, 128, 250, 255})
  void sweepsAgree(int low) {
    int rows = 4 * CellKernels.BLOCK;
    var sweep = new CellKernels.Sweep(column(2 * rows), 0, rows, low, Math.min(255, low + 3));
    byte[] simd = bytes(rows);
    byte[] plain = simd.clone();
    int[] blocks = {1, 3, 0};
    SimdCellKernels.INSTANCE.raise(sweep, blocks, 1, 3, simd);
    PlainCellKernels.INSTANCE.raise(sweep, blocks, 1, 3, plain);
    assertThat(simd).isEqualTo(plain);
    assertThat(SimdCellKernels.INSTANCE.atMost(simd, 2, low))
        .isEqualTo(PlainCellKernels.INSTANCE.atMost(simd, 2, low));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 16, 33, 226})
  void rowGapsAndMomentsAgree(int pivots) {
    Column cells = column(5 * pivots);
    short[] lows = new short[256];
    short[] highs = new short[256];
    Arrays.fill(highs, (short) (255 << CellKernels.FINE_BITS));
    for (int pivot = 0; pivot < pivots; pivot++) {
      lows[pivot] = (short) random.nextInt(16_000);
      highs[pivot] = (short) (lows[pivot] + 70);
    }
    long[] starts = {0, 4L * pivots, 2L * pivots};
    for (long start : starts) {
      assertThat(SimdCellKernels.INSTANCE.fineGap(cells, start, pivots, lows, highs))
          .isEqualTo(PlainCellKernels.INSTANCE.fineGap(cells, start, pivots, lows, highs));
    }
    int[][] out = new int[4][256];
    int[] centres = random.ints(256, 0, 256).toArray();
    SimdCellKernels.INSTANCE.moments(cells, starts, 3, pivots, centres, 20, out[0], out[1]);
    PlainCellKernels.INSTANCE.moments(cells, starts, 3, pivots, centres, 20, out[2], out[3]);
    assertThat(out[0]).startsWith(Arrays.copyOf(out[2], pivots));
    assertThat(out[1]).startsWith(Arrays.copyOf(out[3], pivots));
  }

  private byte[] bytes(int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }

  private Column column(int count) {
    Column column = Column.allocate(count);
    column.write(0, bytes(count), 0, count);
    return column;
  }

  private float[] floatArray(int count) {
    float[] floats = new float[count];
    for (int i = 0; i < count; i++) {
      floats[i] = random.nextFloat(-1, 1);
    }
    return floats;
  }

  private Column floats(int count) {
    Column column = Column.allocate(4L * count);
    column.write(0, floatArray(count), 0, count);
    return column;
  }
}
