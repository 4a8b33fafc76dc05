package io.sextant.internal.kernel.bits;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.internal.storage.Column;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SketchKernelsTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 30, 32, 63, 64, 128})
  void simdFindsTheSameSketches(int slack) {
    SplittableRandom random = new SplittableRandom(slack);
    for (int count = 1; count <= Long.SIZE; count++) {
      long[] sketches = random.longs(count).toArray();
      int equal = random.nextInt(count);
      long query = sketches[equal];
      sketches[(equal + 1) % count] = count > 1 ? ~query : query;
      Column column = Column.allocate(4 + 8L * count);
      column.write(4, sketches, 0, count);
      long near = SimdSketchKernels.INSTANCE.near(column, 4, count, query, slack);
      assertThat(near).isEqualTo(PlainSketchKernels.INSTANCE.near(column, 4, count, query, slack));
      assertThat((near >>> equal) & 1).isOne();
    }
  }
}
