package io.sextant.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.io.internal.stream.NumberText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "3, 3",
    "0.5, 0.5",
    "1.4142135623730951, 1.4142135623730951",
    "0.00001, 1e-5",
    "2.5E-9, 2.5e-9",
    "12345678.5, 12345678.5",
    "1e16, 10000000000000000",
    "2e150, 2e150"
  })
  void numbersTakeTheirShortestForm(double value, String text) {
    assertThat(NumberText.format(value)).isEqualTo(text);
  }

  @Test
  void everyNumberReadsBackTheSame() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      double value = Math.scalb(random.nextDouble(), random.nextInt(-100, 100));
      assertThat(Double.parseDouble(NumberText.format(value))).isEqualTo(value);
    }
  }

  @Test
  void textStaysText() throws IOException {
    String[] cells = {"=1+1", "@a", "-5", "-a", "a,\"b\"", "a\tb", "a\nb"};
    assertThat(write(OutputFormat.CSV, false, cells))
        .isEqualTo("h\n'=1+1\n'@a\n-5\n'-a\n\"a,\"\"b\"\"\"\na\tb\n\"a\nb\"\n");
    assertThat(write(OutputFormat.CSV, true, "=1+1")).isEqualTo("h\n=1+1\n");
    assertThat(write(OutputFormat.TSV, false, "=1+1", "a,b", "a\tb"))
        .isEqualTo("h\n=1+1\na,b\n\"a\tb\"\n");
  }

  @Test
  void aFileAppearsWholeOrNotAtAll() throws IOException {
    Path target = Files.writeString(folder.resolve("a.tsv"), "old");
    try (OutputFile file = OutputFile.create(target)) {
      file.stream().write('x');
    }
    assertThat(target).hasContent("old");
    try (OutputFile file = OutputFile.create(target)) {
      file.stream().write('y');
      assertThat(target).hasContent("old");
      file.commit();
    }
    assertThat(target).hasContent("y");
    assertThat(folder.toFile().list()).containsExactly("a.tsv");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aReplacedFileKeepsItsLinkAndPermissions() throws IOException {
    Path target = Files.writeString(folder.resolve("a.tsv"), "old");
    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("link.tsv"), target);
    try (OutputFile file = OutputFile.create(link)) {
      file.stream().write('y');
      file.commit();
    }
    assertThat(link).isSymbolicLink().hasContent("y");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
        .isEqualTo("rw-------");
  }

  @Test
  void theNameAsksForCompression() throws IOException {
    Path target = folder.resolve("a.csv.gz");
    try (OutputFile file = OutputFile.create(target)) {
      file.stream().write('y');
      file.commit();
    }
    try (InputStream in = new GZIPInputStream(Files.newInputStream(target))) {
      assertThat(in).hasContent("y");
    }
    assertThat(OutputFormat.of(target)).contains(OutputFormat.CSV);
  }

  private static String write(OutputFormat format, boolean raw, String... cells)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (TableWriter table = format.open(out, new Header().text("h"), raw)) {
      for (String cell : cells) {
        table.text(cell).endRow();
      }
    }
    return out.toString(UTF_8);
  }
}
