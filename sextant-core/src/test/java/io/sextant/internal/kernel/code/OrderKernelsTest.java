package io.sextant.internal.kernel.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderKernelsTest {
  private static final List<OrderKernels> BOTH =
      List.of(SimdOrderKernels.INSTANCE, PlainOrderKernels.INSTANCE);

  @Test
  void boxesComeOnceEachFromTheNearestOn() {
    float far = Float.POSITIVE_INFINITY;
    float[] squares = {3, 0, 7, 1e30f, 0, far, 2, 2, 1e-30f, 9, 0.5f, 4, 3, 8, 1, far};
    List<Integer> expected =
        IntStream.range(0, 16)
            .boxed()
            .sorted(Comparator.comparingDouble(box -> squares[box]))
            .toList();
    for (OrderKernels kernels : BOTH) {
      List<Integer> boxes = new ArrayList<>();
      for (int key = -1; kernels.nextBox(squares, key) > key; boxes.add(key & 15)) {
        key = kernels.nextBox(squares, key);
      }
      assertThat(boxes).isEqualTo(expected);
    }
  }

  @Test
  void pointsAtTheLimitAreWithinIt() {
    float[] squares = new float[CodeKernels.LEAF];
    Arrays.fill(squares, 1, 30, 3);
    squares[17] = 2;
    for (OrderKernels kernels : BOTH) {
      assertThat(kernels.within(squares, 2)).isEqualTo(1 | 1 << 17 | 3 << 30);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 16, 17, 33, 64})
  void ranksAreThePlacesInASort(int count) {
    int[] keys = new Random(count).ints(count + OrderKernels.SPARE, 0, Integer.MAX_VALUE).toArray();
    int[] sorted = Arrays.stream(keys, 0, count).sorted().toArray();
    for (OrderKernels kernels : BOTH) {
      int[] ranks = new int[keys.length];
      kernels.rank(keys, count, ranks);
      assertThat(Arrays.stream(ranks, 0, count).map(rank -> sorted[rank]).toArray())
          .isEqualTo(Arrays.copyOf(keys, count));
    }
  }
}
