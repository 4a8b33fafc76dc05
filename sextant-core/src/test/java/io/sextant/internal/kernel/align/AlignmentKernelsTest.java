package io.sextant.internal.kernel.align;

import static io.sextant.internal.kernel.align.AlignmentKernels.FULL;
import static io.sextant.internal.kernel.align.AlignmentKernels.TEXTS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class AlignmentKernelsTest {
  private final Random random = new Random(1);

  @Test
  void alignmentColumnsAreThoseOfALoop() {
    AlignmentKernels kernels = SimdAlignmentKernels.INSTANCE;
    byte[] pairs = new byte[5 * TEXTS];
    random.nextBytes(pairs);
    int[] query = random.ints(20, 0, 5).toArray();
    byte[] symbols = new byte[2 * TEXTS];
    short[] before = new short[(query.length + 1) * TEXTS];
    for (int i = 0; i < before.length; i++) {
      before[i] = (short) (FULL - random.nextInt(400));
      symbols[i % symbols.length] = (byte) random.nextInt(TEXTS);
    }
    short[] expected = before.clone();
    int least = FULL;
    for (int text = 0; text < TEXTS; text++) {
      for (int row = 2; row <= 18; row++) {
        int at = row * TEXTS + kernels.slot(text);
        int cell = Math.min(FULL, before[at] + 200);
        if (row > 2) {
          int pair = Byte.toUnsignedInt(pairs[query[row - 1] * TEXTS + symbols[TEXTS + text]]);
          cell = Math.min(cell, Math.min(before[at - TEXTS] + pair, expected[at - TEXTS] + 90));
        }
        expected[at] = (short) cell;
        least = Math.min(least, cell);
      }
    }
    var costs = new AlignmentKernels.Costs(pairs, (short) 90, (short) 200);
    assertThat(kernels.advance(costs, query, symbols, TEXTS, before, 2, 18)).isEqualTo(least);
    assertThat(before).isEqualTo(expected);
  }
}
