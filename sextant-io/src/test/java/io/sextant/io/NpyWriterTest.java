package io.sextant.io;

import static io.sextant.io.Fixtures.file;
import static io.sextant.io.Fixtures.vectors;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @Test
  void aFailedWriteReachesTheCaller() {
    IOException full = new IOException("No space left on device");
    OutputStream out =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw full;
          }

          @Override
          public void write(byte[] bytes, int from, int count) throws IOException {
            throw full;
          }
        };
    assertThatThrownBy(() -> NpyWriter.write(out, 1_000_000, 8, _ -> new double[8])).isSameAs(full);
  }
}
