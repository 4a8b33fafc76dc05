package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileCommandTest {
  private static final Path CUSTOMERS = Run.ROOT.resolve("samples/customers.csv");

  @TempDir Path folder;

  private static String printed(Run run) {
    assertThat(run.status()).as(run.err()).isZero();
    return run.out();
  }

  /** The manual leaves out some lines, and the times differ from run to run. */
  @Test
  void printsWhatTheManualShows() throws IOException {
    String manual = Files.readString(Run.ROOT.resolve("docs/command-line.md"));
    String[] blocks = manual.substring(manual.indexOf("\n## Profile\n")).split("```\\w*\n", -1);
    String call =
        blocks[1].strip().replace("./sextant ", "").replace("samples/customers.csv", "{}");
    String out = printed(Run.line("", call, CUSTOMERS));
    assertThat(timeless(out.replaceAll("join .*customers.csv'?", "join samples/customers.csv")))
        .containsSubsequence(timeless(blocks[3].replace("…\n", "")));
  }

  private static List<String> timeless(String text) {
    return text.replaceAll(" +[\\d.]+  (yes|no)\n", " $1\n").lines().toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "samples/customers.csv --column name --ignore-case",
        "samples/customers.csv --column name --metric jaccard:q=2",
        "samples/firms.csv --field name=levenshtein --field 0.5*4-5=euclidean",
        "samples/firms.csv --column name --same city",
        "samples/firms.csv --column name --different city",
        "samples/towns.csv --metric precomputed",
        "samples/peptides.fasta --fragments 4"
      })
  void theTableCountsWhatJoinFinds(String input) {
    String[] parts = input.split(" ", 2);
    Path file = Run.ROOT.resolve(parts[0]);
    Run profile = Run.line("", "profile {} --output-format tsv " + parts[1], file);
    List<String> joined =
        profile.column("radius").stream()
            .map(radius -> Run.line("", "join {} --count -r {} " + parts[1], file, radius))
            .map(run -> run.out().strip())
            .toList();
    assertThat(profile.column("pairs")).hasSizeGreaterThan(1).isEqualTo(joined);
  }

  @Test
  void aSavedIndexHasTheProfileOfItsFile() {
    Path index = folder.resolve("customers.index");
    String options = " --column name --id id --ignore-case";
    printed(Run.line("", "index build {} --output {}" + options, CUSTOMERS, index));
    List<String> ofFile = timeless(printed(Run.line("", "profile {}" + options, CUSTOMERS)));
    assertThat(timeless(printed(Run.of("", "profile", index))))
        .containsSequence(ofFile.subList(0, ofFile.size() - 1));
  }

  @Test
  void aFileGetsTheTableAndTheScreenTheRest() throws IOException {
    Path table = folder.resolve("radii.csv");
    Path stats = folder.resolve("stats.json");
    String call =
        "profile {} --column name --metric normalized-levenshtein --min-similarity 0.9 -o {} --stats {}";
    assertThat(printed(Run.line("", call, CUSTOMERS, table, stats)))
        .endsWith("--column name --metric normalized-levenshtein --min-similarity 0.9\n");
    assertThat(Files.readString(table))
        .startsWith("radius,similarity,pairs,margin,matched_percent,seconds,suggested")
        .containsOnlyOnce(",0.9,9,0,50,");
    assertThat(Files.readString(stats))
        .contains(
            "\"objects\": 36", "\"suggested_radius\": 0.", "\"broken_rules\": 0", "build_seconds");
  }

  @Test
  void fewEqualAndEmptyRecords() {
    Path page = folder.resolve("page.html");
    for (String rows : List.of("", "one\n")) {
      assertThat(printed(Run.of(rows, "profile", "-", "--report", page)))
          .contains("at least two records");
    }
    assertThat(printed(Run.of("one\ntwo\n", "profile", "-", "--report", page)))
        .contains("too few records")
        .endsWith("sextant join - -r R\n");
    assertThat(printed(Run.of("same\n".repeat(50), "profile", "-", "--report", page)))
        .contains("exact duplicate: 100%", "1,225")
        .doesNotContain("NaN");
    Run gaps = Run.line("id,name\n1,ab\n2,\n3,ac\n", "profile - --column name --id id");
    assertThat(printed(gaps)).contains("Records: 2.").containsPattern("1 +ab\n +3 +ac\n");
    assertThat(gaps.err()).contains("1 record has an empty cell");
  }

  @Test
  void aMetricThatBreaksARuleIsReported() throws IOException {
    Path metric =
        Files.writeString(
            folder.resolve("Squared.java"),
            """
            public class Squared implements io.sextant.metric.Metric<String> {
              public double distance(String a, String b) {
                return Math.pow(a.length() - b.length(), 2);
              }
            }
            """);
    assertThat(printed(Run.of("a\nbb\nccc\n", "profile", "-", "--metric", metric, "-r", 1)))
        .contains("d(A, C) = 4 is more than d(A, B) = 1 plus d(B, C) = 1", "B is record 1: bb")
        .endsWith("--plan scan -r 1\n");
  }

  @Test
  void usersTextCannotSteerTheTerminalOrTheShell() {
    String name = "it's \033[1m";
    String rows = "id\t" + name + "\tsay $x's\n\0071\ta\033[2Jb\t1\n2\ta\033[2Jc\u202e\t2\n";
    String out =
        printed(
            Run.of(
                rows,
                "profile",
                "-",
                "--header",
                "--id",
                "id",
                "--column",
                name,
                "--keep",
                "say $x's"));
    assertThat(out)
        .doesNotContain("\033", "\007", "\u202e")
        .contains("a<U+001B>[2Jc<U+202E>", "--column $'\\x69\\x74\\x27", "--keep 'say $x'\\''s'");
  }

  @Test
  void twoFilesHaveTheCountsOfTheirJoin() throws IOException {
    Path right =
        Files.writeString(
            folder.resolve("right.csv"), "firm,town\nAcme,York\nAcne,Hull\nApex,York\n");
    String left = "name,town\nAcmes,York\nApex,Hull\nAcme,Bath\n";
    String sides = " - {} --column name --right-column firm --same town";
    Run table = Run.line(left, "profile" + sides + " --output-format tsv", right);
    assertThat(table.column("pairs"))
        .hasSizeGreaterThan(2)
        .isEqualTo(
            table.column("radius").stream()
                .map(radius -> Run.line(left, "join" + sides + " --count -r " + radius, right))
                .map(run -> run.out().strip())
                .toList());
    assertThat(
            printed(
                Run.line(
                    left, "profile" + sides + " --report {}", right, folder.resolve("p.html"))))
        .contains("Records: 3, against 3.", "can match none: 33.33%", "sextant join - " + right)
        .containsPattern("0 +Acmes\n +0 +Acme\n");
    Run.line(left, "profile - --column name --right-column firm").assertFailed(2, "second file");
  }

  @Test
  void wrongCalls() {
    Run.line("a\nb\n", "profile - --sample 1").assertFailed(2, "--sample");
    Run.line("a\nb\n", "profile - -r Infinity").assertFailed(2, "finite");
    Run.line("a\nb\n", "profile - --min-similarity 0.5").assertFailed(2, "no similarity");
  }
}
