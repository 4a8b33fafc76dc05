package io.sextant.io;

import static io.sextant.io.Fixtures.assertRefused;
import static io.sextant.io.Fixtures.endless;
import static io.sextant.io.Fixtures.file;
import static io.sextant.io.Fixtures.texts;
import static io.sextant.io.Fixtures.vectors;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.io.internal.stream.Limits;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinesTest {
  private final DataReader reader = new DataReader();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a b\nZoë\n",
        "a b\r\nZoë",
        "a b\rZoë\r",
        "\uFEFFa b\nZoë\n",
        "\n a b\n \t\nZoë\n\n"
      })
  void lineEndsMarksAndBlankRowsChangeNothing(String text) throws IOException {
    Dataset<String> data = reader.read(file("a.txt", text)).as(DataType.TEXT);
    assertThat(data.objects()).map(String::strip).containsExactly("a b", "Zoë");
    assertThat(data.id(1)).isEqualTo("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aByteOrderMarkGivesTheEncoding(String encoding) throws IOException {
    byte[] bytes = "\uFEFF𠮷田\nZoë\n".getBytes(Charset.forName(encoding));
    assertThat(texts(reader, file("a.txt", bytes))).containsExactly("𠮷田", "Zoë");
  }

  @Test
  void bytesThatAreNotUtf8AreRefusedWithTheirLine() throws IOException {
    byte[] bytes = ("word\r\n".repeat(50_000) + "Zoë\r\n").getBytes(ISO_8859_1);
    assertRefused(reader, file("a.txt", bytes), "a.txt, line 50001", "`encoding`");
    assertThat(texts(reader.encoding(ISO_8859_1), file("a.txt", bytes)).getLast()).isEqualTo("Zoë");
  }

  @Test
  void binaryIsNotTakenForText() {
    assertRefused(reader, file("a.bin", new byte[] {2, 0, 0, 0}), "line 1", "`input_format`");
  }

  @Test
  void oneValueALineIsTextUnlessNumbersAreExpected() throws IOException {
    assertThat(texts(reader, file("a.txt", "007\n01234\n"))).containsExactly("007", "01234");
    reader.expecting(List.of(VectorType.DOUBLES));
    assertThat(vectors(reader, file("a.txt", "007\n1.5\n"))).isEqualTo(new double[][] {{7}, {1.5}});
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5 2\n-3 4e1\n",
        "  1.5\t 2 \r\n\n-3   +40\r\n",
        "# x y\n1.5 2\n-3 40",
        "x y\n1.5 2\n-3 40",
        "1,5 2\n\u22123 40",
        "1.5,2\n-3,40",
        "1.5, 2\n-3, 40",
        "1,5;2\n-3;40"
      })
  void rowsOfSeveralNumbersAreVectors(String text) throws IOException {
    assertThat(vectors(reader, file("a.txt", text))).isEqualTo(new double[][] {{1.5, 2}, {-3, 40}});
  }

  @Test
  void aTextMetricKeepsNumbersAsText() throws IOException {
    reader.expecting(List.of(DataType.TEXT));
    assertThat(texts(reader, file("a.txt", "555 0100\n"))).containsExactly("555 0100");
  }

  @Test
  void commasAndQuotesInLinesAreText() throws IOException {
    assertThat(texts(reader, file("a.txt", "Doe, Jo\n\"Roe, Al\n")))
        .containsExactly("Doe, Jo", "\"Roe, Al");
  }

  @Test
  void aLabelBeforeTheNumbersCanBeTheId() throws IOException {
    Dataset<?> data = reader.id("1").read(file("a.txt", "the 1 2\n# 3 4\n"));
    assertThat(vectors(data)).isEqualTo(new double[][] {{1, 2}, {3, 4}});
    assertThat(data.id(1)).isEqualTo("#");
  }

  @ParameterizedTest
  @ValueSource(strings = {"NaN 2", "inf 2", "1e999 2", "1f 2", "x 2", "1", "1 2 3"})
  void aBadVectorIsRefusedWithItsLine(String bad) {
    assertRefused(reader, file("a.txt", "1 2\n\n" + bad + "\n1 3\n"), "a.txt, line 3");
  }

  @Test
  void aLimitStopsTheReading() throws IOException {
    assertThat(texts(reader.limit(3), endless("a.txt", "", "a\n"))).hasSize(3);
  }

  @Test
  void sizesPastTheLimitsAreRefused() {
    assertRefused(reader, endless("a.txt", "a\n", "b"), "line 2", "limit");
    assertRefused(reader, file("a.txt", "1 ".repeat(Limits.COLUMNS + 1)), "line 1", "limit");
  }

  @Test
  void aFileThatCannotBeOpenedIsNamed(@TempDir Path folder) {
    assertRefused(reader, Source.of(folder.resolve("gone.txt")), "gone.txt: no such file");
    assertRefused(reader, Source.of(folder), "folder");
  }
}
