package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.Metrics;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MainTest {
  @Test
  void metricsListsTheCatalogue() {
    String page = Run.of("", "metrics").out();
    for (Metrics.Description metric : Metrics.catalogue()) {
      assertThat(page).contains("\n  " + metric.name() + " ", metric.summary());
    }
    assertThat(page).contains("\nBit strings:\n", " tanimoto * ", "q=0: ").doesNotContain("osa *");
  }

  @Test
  void helpNamesTheCommands() {
    assertThat(Run.of("", "--help").out()).contains("search", "metrics");
    assertThat(Run.of("").status()).isEqualTo(2);
    Run.of("", "serch").assertFailed(2, "did you mean search?");
  }

  @Test
  void theManualHasEveryOption() throws IOException {
    String manual =
        Files.readString(Run.ROOT.resolve("docs/command-line.md"))
            + Files.readString(Run.ROOT.resolve("docs/formats.md"));
    List<String> options =
        HelpTest.commands()
            .flatMap(command ->
                Pattern.compile("(?m)^ {2,6}(?:-\\w, )?(--[\\w-]+)")
                    .matcher(Run.line("", (command + " --help").strip()).out())
                    .results())
            .map(option -> "`" + option.group(1))
            .filter(option -> !option.equals("`--version"))
            .distinct()
            .toList();
    assertThat(options).hasSizeGreaterThan(60);
    assertThat(manual).contains(options);
  }

  static List<Path> pagesWithExamples() throws IOException {
    List<Path> pages = new ArrayList<>(List.of(Run.ROOT.resolve("README.md")));
    try (DirectoryStream<Path> docs = Files.newDirectoryStream(Run.ROOT.resolve("docs"), "*.md")) {
      for (Path page : docs) {
        if (Files.readString(page).contains("\n$ ./sextant ")) {
          pages.add(page);
        }
      }
    }
    return pages;
  }

  /** Runs each {@code $ ./sextant} line, and compares with the output shown below it. */
  @ParameterizedTest
  @MethodSource("pagesWithExamples")
  void examplesPrintWhatThePageShows(Path page, @TempDir Path indexes) throws IOException {
    Matcher example =
        Pattern.compile("^\\$ \\./sextant (.*)\n([^`$]*)", Pattern.MULTILINE)
            .matcher(Files.readString(page));
    int examples = 0;
    for (; example.find(); examples++) {
      Object[] args =
          Pattern.compile("'([^']*)'|\\S+")
              .matcher(example.group(1))
              .results()
              .map(word -> word.group(1) == null ? word.group() : word.group(1))
              .map(word -> word.startsWith("samples/") ? Run.ROOT.resolve(word) : word)
              .map(word ->
                  word instanceof String name && name.endsWith(".index")
                      ? indexes.resolve(name)
                      : word)
              .toArray();
      assertThat(Run.of("", args)).isEqualTo(new Run(0, example.group(2), ""));
    }
    assertThat(examples).isPositive();
  }
}
