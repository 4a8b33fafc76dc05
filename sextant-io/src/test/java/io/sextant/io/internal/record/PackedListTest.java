package io.sextant.io.internal.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.Hit;
import io.sextant.Index;
import io.sextant.metric.Bits;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

class PackedListTest {
  private static final int SIZE = 5000;

  @Test
  void textsComeBackAsTheyWere() {
    // Halves of a surrogate pair meet across texts, and must not merge.
    String letters = "aé東\uD83D\uDE00";
    assertKeeps((length, random) -> {
      StringBuilder text = new StringBuilder();
      random.ints(length, 0, letters.length()).forEach(i -> text.append(letters.charAt(i)));
      return text.toString();
    });
  }

  @Test
  void vectorsOfAnyLengthComeBackAsTheyWere() {
    assertKeeps((length, random) -> random.doubles(length).toArray());
    assertKeeps((length, random) -> new float[] {length, random.nextFloat()});
    assertKeeps((length, _) -> new byte[length]);
  }

  @Test
  void bitStringsKeepTheirWidths() {
    assertKeeps((_, random) -> Bits.of(new long[] {random.nextLong(), random.nextInt(64)}, 70));
    assertKeeps((length, random) -> Bits.of(new long[] {random.nextInt(2)}, length + 1));
  }

  @Test
  void otherObjectsAreKeptAsTheyAre() {
    assertKeeps((length, random) -> List.of(length, random.nextInt()));
  }

  @Test
  void anIndexOfItAnswersAsOneOfPlainObjectsDoes() {
    PackedList<String> packed = new PackedList<>();
    for (int i = 0; i < SIZE; i++) {
      packed.append((i % 3 == 0 ? "e\u0301" : "é") + i * 7919 % 4000);
    }
    Metric<String> own = (a, b) -> Math.abs(a.hashCode() - (double) b.hashCode());
    for (Metric<String> metric : List.of(Metrics.levenshtein(), own)) {
      try (Index<String> one = Index.of(packed, metric);
          Index<String> other = Index.of(new ArrayList<>(packed), metric)) {
        List<Hit<String>> expected = other.nearest("é123", 50);
        assertThat(one.nearest("é123", 50)).hasSize(50).isEqualTo(expected);
      }
    }
  }

  /** One block in the middle has objects too long to pack. */
  private static <T> void assertKeeps(BiFunction<Integer, Random, T> maker) {
    Random random = new Random(1);
    PackedList<T> packed = new PackedList<>();
    List<T> plain = new ArrayList<>();
    for (int i = 0; i < SIZE; i++) {
      plain.add(maker.apply(i == SIZE / 2 ? 200_000 : random.nextInt(12), random));
      packed.append(plain.getLast());
    }
    assertThat(packed.toArray()).isEqualTo(plain.toArray());
    assertThatThrownBy(() -> packed.get(SIZE)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> packed.add(plain.getFirst()))
        .isInstanceOf(UnsupportedOperationException.class);
  }
}
