package io.sextant.internal.kernel.bits;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.internal.kernel.RandomInput;
import io.sextant.internal.storage.Column;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CountKernelsTest extends RandomInput {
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
}
