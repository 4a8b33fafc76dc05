package io.sextant.internal.kernel;

import static io.sextant.internal.storage.Damage.BLOCK;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.sextant.internal.kernel.bits.CountKernels;
import io.sextant.internal.kernel.code.CellKernels;
import io.sextant.internal.kernel.code.CodeKernels;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Damage;
import io.sextant.storage.IndexException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Slides each way of reading a column into a damaged block and out again. Kernels that take a slice
 * can see nothing beyond it, so only those that gather are here.
 */
class CheckedReadsTest {
  private static final int MARGIN = 1500;

  interface Read {
    Object from(Column column, long at);
  }

  static Stream<Arguments> reads() {
    CountKernels counts = CountKernels.select();
    return Stream.of(
        read("getByte", Column::getByte),
        read("getShort", Column::getShort),
        read("getInt", Column::getInt),
        read("getLong", Column::getLong),
        read("getFloat", Column::getFloat),
        read("getDouble", Column::getDouble),
        read("same", (column, at) -> column.same(0, at, 200)),
        read("slice", (column, at) -> column.slice(at, 200).toArray(JAVA_BYTE)),
        read("bytes", (column, at) -> filled(new byte[200], out -> column.read(at, out, 200))),
        read("floats", (column, at) -> filled(new float[90], out -> column.read(at, out, 90))),
        read("doubles", (column, at) -> filled(new double[90], out -> column.read(at, out, 90))),
        read(
            "copy",
            (column, at) ->
                filled(Column.allocate(200), out -> out.write(0, column, at, 200)).hash(0, 200)),
        read("count", (c, at) -> words(out -> counts.count(c, starts(at), 8, 2, 6, out, 4))),
        read("few", (c, at) -> words(out -> counts.fewMisses(c, starts(at), 8, 2, 6, 3, out))),
        read(
            "some",
            (c, at) -> words(out -> counts.someMisses(c, starts(at), 8, 1100, 2900, 4, out))),
        read("lows", (column, at) -> raise(new CellKernels.Sweep(column, at, 0, 0, 0))),
        read("highs", (column, at) -> raise(new CellKernels.Sweep(column, 0, at, 255, 255))),
        read(
            "listed floats",
            (c, at) -> filled(new float[1], out -> c.read(60, new int[] {(int) at / 64}, out, 1))),
        read("moments", CheckedReadsTest::moments),
        read("lines", CheckedReadsTest::toLines));
  }

  @ParameterizedTest
  @MethodSource("reads")
  void givesTheRightAnswerOrARefusal(Read read, @TempDir Path folder) throws IOException {
    byte[] bytes = new byte[3 * BLOCK];
    new Random(1).nextBytes(bytes);
    Column sound = Column.allocate(bytes.length);
    sound.write(0, bytes, 0, bytes.length);
    // The first block's checksum also covers a cache line of the second.
    Column damaged = Damage.savedCopy(sound, folder.resolve("file"), BLOCK + 64, 2 * BLOCK);

    int answers = 0;
    int refusals = 0;
    for (long edge = BLOCK; edge <= 2 * BLOCK; edge += BLOCK) {
      for (long at = edge - MARGIN; at < edge + 128; at += 23) {
        try {
          assertThat(read.from(damaged, at)).isEqualTo(read.from(sound, at));
          answers++;
        } catch (UncheckedIOException e) {
          assertThat(e).hasCauseInstanceOf(IndexException.class);
          refusals++;
        }
      }
    }
    assertThat(answers).isPositive();
    assertThat(refusals).isPositive();
  }

  private static Arguments read(String name, Read read) {
    return argumentSet(name, read);
  }

  private static <A> A filled(A out, Consumer<A> fill) {
    fill.accept(out);
    return out;
  }

  private static long[] words(Consumer<long[]> fill) {
    return filled(new long[256], fill);
  }

  private static long[] starts(long last) {
    return new long[] {0, 512, 1024, 1536, 2048, 2560, 3072, last};
  }

  private static byte[] raise(CellKernels.Sweep sweep) {
    byte[] gaps = new byte[8 * CellKernels.BLOCK];
    Arrays.fill(gaps, CellKernels.stored(0));
    CellKernels.select().raise(sweep, new int[] {0, 2, 7}, 1, 3, gaps);
    return gaps;
  }

  private static int[] moments(Column column, long at) {
    int[] sums = new int[256];
    CellKernels.select().moments(column, starts(at), 8, 200, new int[256], 0, sums, new int[256]);
    return Arrays.copyOf(sums, 200);
  }

  private static float[] toLines(Column column, long at) {
    float[] ones = filled(new float[CodeKernels.LINE], all -> Arrays.fill(all, 1));
    int[] rows = {0, (int) at / CodeKernels.LINE};
    return filled(
        new float[2], sums -> CodeKernels.select().toLines(ones, ones, column, rows, 2, sums));
  }
}
