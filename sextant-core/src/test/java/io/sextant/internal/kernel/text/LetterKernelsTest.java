package io.sextant.internal.kernel.text;

import static io.sextant.internal.kernel.text.LetterKernels.KINDS;
import static io.sextant.internal.kernel.text.LetterKernels.LETTERS;
import static io.sextant.internal.kernel.text.LetterKernels.ROWS;
import static io.sextant.internal.kernel.text.LetterKernels.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.internal.storage.Column;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LetterKernelsTest {
  private static final List<LetterKernels> BOTH =
      List.of(SimdLetterKernels.INSTANCE, PlainLetterKernels.INSTANCE);

  private final SplittableRandom random = new SplittableRandom(7);

  @Test
  void findsTheBytesThatDiffer() {
    for (int count = 1; count <= Long.SIZE; count++) {
      byte[] query = new byte[5 + Long.SIZE];
      random.nextBytes(query);
      byte[] row = Arrays.copyOfRange(query, 2, 5 + count);
      long expected = random.nextLong() >>> -count;
      for (int i = 0; i < count; i++) {
        row[3 + i] ^= (byte) (((expected >>> i) & 1) << random.nextInt(Byte.SIZE));
      }
      Column column = Column.allocate(row.length);
      column.write(0, row, 0, row.length);
      for (LetterKernels kernels : BOTH) {
        assertThat(kernels.differing(column, 3, query, 5, count) & (-1L >>> -count))
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void addsTheCostsOfEachRowsLetters() {
    byte[] tables = new byte[(1 + LETTERS) * TABLE];
    random.nextBytes(tables);
    for (int at = 0; at < tables.length; at += TABLE) {
      tables[at] = 0;
    }
    for (int count = 1; count <= ROWS; count++) {
      int[] before = random.ints(ROWS, 0, 1 << 20).toArray();
      int[] expected = Arrays.copyOf(before, count);
      int[] letters = new int[ROWS];
      for (int row = 0; row < count; row++) {
        for (int i = 0; i < LETTERS; i++) {
          int letter = random.nextInt(KINDS);
          letters[row] |= letter << (i * Byte.SIZE);
          expected[row] += Byte.toUnsignedInt(tables[(1 + i) * TABLE + letter]);
        }
      }
      for (LetterKernels kernels : BOTH) {
        int[] sums = before.clone();
        kernels.addCosts(letters, count, tables, TABLE, sums);
        assertThat(sums).startsWith(expected);
      }
    }
  }
}
