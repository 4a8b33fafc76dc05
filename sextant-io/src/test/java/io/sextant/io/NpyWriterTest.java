package io.sextant.io;

import static io.sextant.io.Fixtures.file;
import static io.sextant.io.Fixtures.vectors;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.io.internal.format.vector.NpyWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NpyWriterTest {
  /** The third ends where a block does, and the last has rows longer than a block. */
  @ParameterizedTest
  @CsvSource({"0, 3", "400000, 7", "32766, 8", "4, 600000"})
  void rowsSurviveWhereverTheBlocksEnd(int rows, int columns) throws IOException {
    Random random = new Random(1);
    double[][] array = new double[rows][];
    Arrays.setAll(array, _ -> random.doubles(columns).toArray());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    NpyWriter.write(out, rows, columns, row -> array[row]);
    double[][] read = vectors(new DataReader(), file("a.npy", out.toByteArray()));
    assertThat(Arrays.deepEquals(read, array)).isTrue();
  }

  /** The later writes are on another thread, and the last of those is awaited only at the end. */
  @ParameterizedTest
  @ValueSource(ints = {0, 10_000_000, 62_500_000})
  void aFailedWriteReachesTheCaller(int room) {
    IOException full = new IOException("No space left on device");
    OutputStream out =
        new OutputStream() {
          private long written;

          @Override
          public void write(int b) throws IOException {
            throw full;
          }

          @Override
          public void write(byte[] bytes, int from, int count) throws IOException {
            written += count;
            if (written > room) {
              throw full;
            }
          }
        };
    assertThatThrownBy(() -> NpyWriter.write(out, 1_000_000, 8, _ -> new double[8])).isSameAs(full);
  }
}
