package io.sextant.internal.kernel.bits;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.internal.storage.Column;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BitKernelsTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 15, 16, 19, 64, 65, 1000})
  void countsAreThoseOfBitSets(int count) {
    Random random = new Random(count);
    long[] words = random.longs(count).toArray();
    long[] query = random.longs(count).toArray();
    Column column = Column.allocate(8 + 8L * count);
    column.write(8, words, 0, count);
    BitSet differing = BitSet.valueOf(words);
    differing.xor(BitSet.valueOf(query));
    BitSet either = BitSet.valueOf(words);
    either.or(BitSet.valueOf(query));
    for (BitKernels kernels : List.of(SimdBitKernels.INSTANCE, PlainBitKernels.INSTANCE)) {
      assertThat(kernels.differingAndEither(column, 8, query))
          .isEqualTo((long) either.cardinality() << 32 | differing.cardinality());
      for (int most : new int[] {0, 20, 23, 32, 64, Integer.MAX_VALUE}) {
        BitSet near = new BitSet();
        for (int i = 0; i < count; i++) {
          near.set(i, Long.bitCount(words[i] ^ words[0]) <= most);
        }
        long[] out = new long[Math.ceilDiv(count, 64)];
        Arrays.fill(out, 5);
        kernels.near(column, 8, count, words[0], most, out);
        assertThat(BitSet.valueOf(out)).isEqualTo(near);
      }
    }
  }
}
