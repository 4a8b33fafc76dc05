package io.sextant.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import org.apache.commons.io.input.InfiniteCircularInputStream;

/** Files made in memory. */
final class Fixtures {
  private Fixtures() {}

  static Source file(String name, String text) {
    return file(name, text.getBytes(UTF_8));
  }

  static Source file(String name, byte[] bytes) {
    return Source.of(name, new ByteArrayInputStream(bytes));
  }

  /** Writes a header and rows of strings, whose cells are parted by bars. */
  static Source table(OutputFormat format, String... rows) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (TableWriter table = format.open(out, new Header().text(rows[0].split("\\|", -1)), true)) {
      for (int row = 1; row < rows.length; row++) {
        table.texts(List.of(rows[row].split("\\|", -1))).endRow();
      }
    }
    return file("a." + format, out.toByteArray());
  }

  static List<String> texts(DataReader reader, Source source) throws InputException {
    return reader.read(source).as(DataType.TEXT).objects();
  }

  static double[][] vectors(DataReader reader, Source source) throws InputException {
    return vectors(reader.read(source));
  }

  static double[][] vectors(Dataset<?> dataset) throws InputException {
    return dataset.as(VectorType.DOUBLES).objects().toArray(double[][]::new);
  }

  static void assertRefused(DataReader reader, Source source, String... fragments) {
    assertThatThrownBy(() -> reader.read(source))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(fragments)
        .hasMessageNotContaining("\n");
  }

  /** Returns a file that repeats {@code pattern} without end. */
  static Source endless(String name, String start, String pattern) {
    InputStream rest = new InfiniteCircularInputStream(pattern.getBytes(UTF_8));
    return Source.of(
        name, new SequenceInputStream(new ByteArrayInputStream(start.getBytes(UTF_8)), rest));
  }
}
