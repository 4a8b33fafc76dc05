package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
  static final List<String> ELEMENTS =
      List.of(
          "html meta style title h1 h2 h3 p pre div table tr th td figure figcaption svg g line polyline rect circle text ul li span"
              .split(" "));

  @TempDir Path folder;

  static Stream<String> tagsOf(String html) {
    return Pattern.compile("</?(\\w+)").matcher(html).results().map(tag -> tag.group(1)).distinct();
  }

  private String report(String command, Object... args) throws IOException {
    Path page = folder.resolve("page.html");
    Run run =
        Run.of(
            "",
            Stream.of(command.split(" "), args, new Object[] {"--report", page})
                .flatMap(Stream::of)
                .toArray());
    assertThat(run.status()).as(run.err()).isZero();
    String html = Files.readString(page);
    assertThat(tagsOf(html)).isSubsetOf(ELEMENTS);
    assertThat(html).doesNotContain("NaN", "Infinity", "href", "url(", "http:", "https:");
    return html;
  }

  @ParameterizedTest
  @ValueSource(strings = {"embed", "compare embeddings", "compare pivots"})
  void markupInTheDataStaysText(String command) throws IOException {
    List<String> rows = new ArrayList<>(List.of("name\t<u>kind"));
    for (int i = 0; i < 12; i++) {
      rows.add("</title><script>" + "x\"&".repeat(i) + "\t<img src=x>" + i % 2);
    }
    Path data = Files.write(folder.resolve("a&b.tsv"), rows);
    String html = report(command, data, "--column", "name", "--keep", 2);
    assertThat(html).contains("a&amp;b.tsv", "<svg").doesNotContain(folder.toString());
    if (!command.endsWith("pivots")) {
      assertThat(html)
          .contains(
              "&lt;/title&gt;&lt;script&gt;x&quot;&amp;",
              "&lt;img src=x&gt;1",
              "coloured by &lt;u&gt;kind",
              "True against embedded",
              "Quality against dimensions");
    }
  }

  @Test
  void thePageDoesNotGrowWithTheData() throws IOException {
    Random random = new Random(0);
    Path data =
        Files.write(
            folder.resolve("v.csv"),
            Stream.generate(
                    () -> random.nextFloat() + "," + random.nextFloat() + "," + "long".repeat(100))
                .limit(12_000)
                .toList());
    String html = report("embed", data, "--keep", 3, "--no-header");
    assertThat(html).contains("A random 3,000").hasSizeLessThan(1_000_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"one\n", "same\nsame\nsame\n", "1e140 0\n-1e140 1\n0 1e-200\n"})
  void drawsDegenerateData(String rows) throws IOException {
    assertThat(report("embed", Files.writeString(folder.resolve("d.txt"), rows)))
        .contains("<circle");
    assertThat(report("profile", folder.resolve("d.txt"))).contains("Records: ");
  }

  @Test
  void newRowsOfDistancesGetOnlyAMap() throws IOException {
    Path matrix = Files.writeString(folder.resolve("m.txt"), "0 3 4\n3 0 5\n4 5 0\n");
    Path model = folder.resolve("m.model");
    assertThat(report("embed", matrix, "--metric", "precomputed", "--save-model", model))
        .contains("True against embedded");
    assertThat(report("embed", matrix, "--model", model))
        .contains("<circle")
        .doesNotContain("True against embedded");
  }
}
