package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.cli.terminal.ProgressLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The installed command on a real terminal, and in real pipes. */
@DisabledOnOs(OS.WINDOWS)
class TerminalIT {
  private static final String CTRL_C = "\003";

  /** Takes its time without using the processor. */
  private static final String SLOW_METRIC =
      """
      public class Slow implements io.sextant.metric.Metric<String> {
        public double distance(String a, String b) {
          java.util.concurrent.locks.LockSupport.parkNanos(100_000);
          return Math.abs(Double.parseDouble(a) - Double.parseDouble(b));
        }
      }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void makeFiles() throws IOException {
    Files.writeString(folder.resolve("Slow.java"), SLOW_METRIC);
    Files.write(
        folder.resolve("numbers.txt"),
        IntStream.range(0, 30_000).mapToObj(Integer::toString).toList());
    Files.write(
        folder.resolve("few.txt"), IntStream.range(0, 600).mapToObj(Integer::toString).toList());
    Files.createDirectory(folder.resolve("tmp"));
  }

  @ParameterizedTest
  @CsvSource({
    "dedupe few.txt -r 0 --metric Slow.java --plan scan -o out.txt --stats stats.json, '\\d+%, .* left'",
    "index build numbers.txt --metric Slow.java --pivots 4 --pivot-selection random -o new.index, '\\d+%, .* left'",
  })
  void ctrlCEndsLongWorkAndLeavesNothing(String command, String progress) throws IOException {
    assertInterrupted("exec sextant " + command, progress);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dedupe - -r 0 -o out.txt", "index build - -o new.index"})
  void aPipeThatCtrlCCutsShortIsNotTakenForTheWholeInput(String command) throws IOException {
    // The pipe holds less than is written, so sextant is reading by the time of the word.
    assertInterrupted(
        "exec sextant " + command + " < <(trap - INT; seq 60000; echo fed >&2; sleep 60)", "fed");
  }

  private static void assertInterrupted(String line, String awaited) throws IOException {
    List<Path> before = allFiles();
    String ownTemp = "export SEXTANT_JAVA_OPTS=-Djava.io.tmpdir=tmp; ";
    Run run = onTerminal(List.of(awaited, CTRL_C), "bash", "-c", ownTemp + line);
    assertThat(run.status()).as(run.out()).isEqualTo(130);
    assertThat(Double.parseDouble(run.err())).as("seconds after Ctrl-C").isLessThan(5);
    assertThat(run.out()).doesNotContainPattern("sextant: (?!.* as text, by )|Exception");
    String lastLine = run.out().substring(Math.max(0, run.out().lastIndexOf(ProgressLine.ERASE)));
    assertThat(lastLine).doesNotContain("left", "so far");
    assertThat(allFiles()).isEqualTo(before);
  }

  @Test
  void theNoticeAboutTheVectorModuleIsAbsentOrErased() {
    assertThat(onTerminal(List.of(), "sextant", "--version").out()).matches("sextant [^\n]*\n");
    Run run = onTerminal(List.of(), "env", "SEXTANT_NO_CACHE=1", "sextant", "--version");
    assertThat(run.out()).matches("WARNING: [^\n]*\n\033\\[A\r\033\\[Ksextant [^\n]*\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "search numbers.txt numbers.txt -r 5",
        "join numbers.txt numbers.txt -r 5",
        "cluster numbers.txt -r 0",
        "dedupe numbers.txt -r 0",
        "embed numbers.txt",
      })
  void headEndsTheRunQuietly(String command) {
    // The search and the join would otherwise print hundreds of millions of rows.
    Run run = Installation.shell(folder, "sextant " + command + " | head -n 1");
    assertThat(run.err()).isEmpty();
    assertThat(run.out()).hasLineCount(1);
    assertThat(run.status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"metrics", "help search", "completion zsh"})
  void aReaderThatHasGoneIsNoError(String command) {
    assertThat(Installation.shell(folder, "sextant " + command + " | true"))
        .isEqualTo(new Run(0, "", ""));
  }

  @ParameterizedTest
  @CsvSource({
    "bash --norc, source <(sextant completion bash)",
    "zsh -f, source <(sextant completion zsh)",
    "zsh -f, fpath+=(\"$0\"); autoload -U compinit; compinit -u -D",
  })
  void tabCompletesInARealShell(String shell, String setUp) {
    Programs.find(shell.split(" ", 2)[0]);
    String[][] cases = {
      {"sea\tnum\t--metric lev\t--rad\t", "search numbers.txt --metric levenshtein --radius"},
      {"index bu\t--plan piv\t--no-h\t", "index build --plan pivots --no-header"},
      {"compare pi\t--pivot-selection=gr\t", "compare pivots --pivot-selection=greedy"},
      {"cluster --rule db\t-o num\t", "cluster --rule dbscan -o numbers.txt"},
      {"help index ver\t", "help index verify"},
      {"completion z\t", "completion zsh"},
    };
    // A function stands in for the command, and shows what the line was completed to.
    String start =
        setUp.replace("$0", Installation.HOME.resolve("completion").toString())
            + "; sextant() { echo \"<$*>\"; }; PS1=rea''dy:\n";
    List<String> steps = new ArrayList<>(List.of(".", start));
    for (String[] typed : cases) {
      steps.addAll(List.of("ready:", "sextant " + typed[0] + "\n"));
    }
    steps.addAll(List.of("ready:", "exit\n"));
    String ownHome = "HOME=$(mktemp -d) && trap 'rm -rf \"$HOME\"' EXIT && ";
    Run run = onTerminal(steps, "sh", "-c", ownHome + shell);
    assertThat(run.out()).contains(Stream.of(cases).map(typed -> "<" + typed[1] + ">").toList());
  }

  private static Run onTerminal(List<String> steps, String... program) {
    List<Object> command =
        new ArrayList<>(
            List.of(Programs.python(), Path.of("src/test/python/terminal.py").toAbsolutePath()));
    command.addAll(steps);
    command.add("--");
    command.addAll(List.of(program));
    return Programs.run(Installation.in(folder, command.toArray()));
  }

  private static List<Path> allFiles() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.sorted().toList();
    }
  }
}
