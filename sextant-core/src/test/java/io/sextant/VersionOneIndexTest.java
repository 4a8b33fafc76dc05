package io.sextant;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Indexes in format version 1, which every release must open. Run with {@code
 * -Dsextant.writeFixtures=true} to write those of new specimens. A released one never changes.
 */
class VersionOneIndexTest {
  private static final Path FIXTURES = Path.of("src/test/resources/io/sextant/index.v1");

  @BeforeAll
  static void writeIfAsked() throws IOException {
    if (Boolean.getBoolean("sextant.writeFixtures")) {
      for (Specimen<?> specimen : Specimens.all()) {
        Path folder = FIXTURES.resolve(specimen.name());
        if (Files.notExists(folder)) {
          specimen.write(Files.createDirectories(folder));
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("io.sextant.Specimens#all")
  <T> void answersAsAPlainLoopDoesAndCanBeChanged(Specimen<T> specimen, @TempDir Path copy)
      throws IOException {
    Specimen.copyFiles(FIXTURES.resolve(specimen.name()), copy);
    Specimen<T>.Checker checker = specimen.checker();

    try (Index<T> index = specimen.builder().openForWriting(copy)) {
      index.verify();
      assertThat(index.info().segments()).isEqualTo(specimen.lived() ? 2 : 1);
      checker.check(index);
      index.remove(index.add(specimen.items().getFirst()));
      index.compact();
      checker.check(index);
    }
  }

  /** A name ends with its filter's tag, so that a change of plans cannot leave a filter out. */
  @Test
  void everyFilterHasAFixture() throws IOException {
    List<String> tags =
        List.of(
            "scan overlap keys cascade blocks pivots simplex mvp embedding trie seeds postings"
                .split(" ", -1));
    assertThat(Specimens.all().stream().map(VersionOneIndexTest::tag)).hasSameElementsAs(tags);
    for (Specimen<?> specimen : Specimens.all()) {
      StringBuilder segments = new StringBuilder();
      for (Path file : Specimen.filesIn(FIXTURES.resolve(specimen.name()))) {
        if (file.getFileName().toString().startsWith("segment")) {
          segments.append(Files.readString(file, ISO_8859_1));
        }
      }
      assertThat(segments.indexOf(new String(tag(specimen).getBytes(UTF_16LE), ISO_8859_1)))
          .as(specimen.name())
          .isPositive();
    }
  }

  private static String tag(Specimen<?> specimen) {
    return specimen.name().substring(specimen.name().lastIndexOf('-') + 1);
  }
}
