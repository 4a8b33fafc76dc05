package io.sextant.internal.kernel.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.internal.storage.Column;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each lane of the kernels for edits does what plain code does for one text. */
class EditKernelsTest {
  private static final StripKernels SIMD = SimdStripKernels.INSTANCE;
  private static final StripKernels PLAIN = PlainStripKernels.INSTANCE;
  private static final int[] SYMBOLS = {0, 1, 200};
  private static final int COLUMNS = 150;
  private static final int LETTERS = 3 * Strip.ROWS;

  private final Random random = new Random(1);

  @ParameterizedTest
  @EnumSource(EditRule.class)
  void stripsAgree(EditRule rule) {
    int lanes = SIMD.lanes();
    byte[] letters = new byte[lanes * LETTERS];
    for (int i = 0; i < letters.length; i++) {
      letters[i] = (byte) SYMBOLS[random.nextInt(SYMBOLS.length)];
    }
    Column texts = Column.allocate(letters.length);
    texts.write(0, letters, 0, letters.length);
    int[] query = random.ints(COLUMNS + 1, 0, SYMBOLS.length).map(i -> SYMBOLS[i]).toArray();

    Strip all = run(SIMD, rule, query, texts, 0);
    for (int lane = 0; lane < lanes; lane++) {
      Strip one = run(PLAIN, rule, query, texts, lane);
      assertThat(ofLane(all.cells, lane)).isEqualTo(one.cells);
      assertThat(ofLane(all.swaps, lane)).isEqualTo(one.swaps);
      assertThat(ofLane(all.rises, lane)).isEqualTo(one.rises);
      assertThat(ofLane(all.falls, lane)).isEqualTo(one.falls);
    }
  }

  private static Strip run(
      StripKernels kernels, EditRule rule, int[] query, Column texts, int firstText) {
    int lanes = kernels.lanes();
    Strip strip = new Strip(256, lanes);
    strip.columns = Arrays.stream(query).map(symbol -> symbol * lanes).toArray();
    strip.cells = new long[query.length * lanes];
    strip.swaps = new long[query.length * lanes];
    for (int top = 0; top < LETTERS; top += Strip.ROWS) {
      for (int lane = 0; lane < lanes; lane++) {
        kernels.find(
            texts, (long) (firstText + lane) * LETTERS + top, SYMBOLS, SYMBOLS.length, strip, lane);
      }
      kernels.advance(rule, strip, 1 + top / 3, top, COLUMNS);
    }
    return strip;
  }

  private static long[] ofLane(long[] values, int lane) {
    int lanes = SIMD.lanes();
    return IntStream.range(0, values.length / lanes)
        .mapToLong(i -> values[i * lanes + lane])
        .toArray();
  }

  @ParameterizedTest
  @ValueSource(longs = {0x7F7F7F7F7F7F7F7FL, 0x001F001F001F001FL, 0xFFFFFFFFFFL, -1})
  void jaroMatchesAgree(long rows) {
    byte[] matches = new byte[20 * EditKernels.STRIDE];
    random.nextBytes(matches);
    long near = 7 * (rows & ~(rows << 1));
    byte[][] taken = new byte[2][matches.length];
    SimdEditKernels.INSTANCE.jaro(matches, 128, 20, rows, near, 2, taken[0]);
    PlainEditKernels.INSTANCE.jaro(matches, 128, 20, rows, near, 2, taken[1]);
    assertThat(taken[0]).isEqualTo(taken[1]).isNotEqualTo(new byte[matches.length]);
  }

  @ParameterizedTest
  @ValueSource(
      longs = {0x7F7F7F7F7F7F7F7FL, 0x001F001F001F001FL, 0x7FFFFFFF7FFFFFFFL, 0xFFFFFFFFFFL, -1})
  void editColumnsAgree(long rows) {
    byte[] matches = new byte[20 * EditKernels.STRIDE];
    random.nextBytes(matches);
    byte[][] out = new byte[4][matches.length];
    for (EditRule rule : EditRule.values()) {
      SimdEditKernels.INSTANCE.columns(rule, matches, 128, 20, rows, out[0], out[1]);
      PlainEditKernels.INSTANCE.columns(rule, matches, 128, 20, rows, out[2], out[3]);
      assertThat(out[0]).isEqualTo(out[2]);
      assertThat(out[1]).isEqualTo(out[3]);
    }
  }
}
