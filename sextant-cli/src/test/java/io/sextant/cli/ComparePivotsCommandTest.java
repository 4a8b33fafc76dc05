package io.sextant.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.cli.terminal.Failures;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code compare pivots}, and the options that tune pivots in any command. */
class ComparePivotsCommandTest {
  /** A grid of 20 by 20 points. */
  private static final String GRID =
      IntStream.range(0, 400).mapToObj(i -> i / 20 + " " + i % 20).collect(joining("\n"));

  @Test
  void everySelectorGetsARowForTheTreeAndTheTable() {
    Run run = run("compare pivots -");
    assertThat(run.column("plan")).hasSize(14).startsWith("mvp").endsWith("pivots");
    assertThat(run.column("selector"))
        .startsWith(
            "greedy", "random", "fft", "pca", "covariance", "correlation", "information", "greedy");
    assertThat(run.column("hits")).containsOnly("400");
    assertThat(run.column("calls_per_query"))
        .allSatisfy(calls -> assertThat(Double.valueOf(calls)).isBetween(10.0, 100.0));
  }

  @Test
  void optionsNarrowTheComparison() {
    Run run = run("compare pivots - --query 5,5 -r 1 --leaf-size 10 --pivot-selection PCA");
    assertThat(run.column("plan")).containsExactly("mvp");
    assertThat(run.column("selector")).containsExactly("pca");
    assertThat(run.column("hits")).containsExactly("5");
  }

  @Test
  void queriesAreHeldOutOfTheData() {
    assertThat(run("compare pivots - -r 0 --count --query-limit 7 --plan pivots").column("hits"))
        .hasSize(7)
        .containsOnly("0");
    assertThat(run("compare pivots - -k 3 --query-limit 7 --plan pivots").column("hits"))
        .containsOnly("21");
  }

  @ParameterizedTest
  @CsvSource({
    "--plan mvp",
    "--plan mvp --pivots 3 --fanout 2 --leaf-size 4 --partition balanced --pivot-selection fft",
    "--pivot-selection correlation --pivots 5",
    "--memory-budget 1.5MB --build-call-budget 20k"
  })
  void tuningLeavesASearchsAnswerAlone(String options) {
    assertThat(run("search - --query 1,1 -r 1 " + options).column("match_id"))
        .containsExactly("21", "1", "20", "22", "41");
  }

  @ParameterizedTest
  @CsvSource({
    "compare, needs a command",
    "compare pivots - --plan scan, the scan plan takes no pivot selection",
    "compare pivots - --query-limit 0, --query-limit",
    "compare pivots - --pivot-selection best, choose one of greedy",
    "compare pivots - --fanout 1, the fan-out must be at least 2",
    "compare pivots - --plan pivots --leaf-size 9, the pivots plan takes no",
    "compare pivots - --plan mvp --memory-budget 1g, the mvp plan takes no budget",
    "compare pivots - --memory-budget lots, takes an amount"
  })
  void aWrongCallIsExplained(String call, String words) {
    run(call).assertFailed(Failures.BAD_USAGE, words);
  }

  @Test
  void aBadQueryIsNamed() {
    run("compare pivots - --query 1,2,3").assertFailed(Failures.BAD_INPUT, "--query");
  }

  private static Run run(String call) {
    return Run.of(GRID, (Object[]) call.split(" "));
  }

  @Test
  void aSimilarityIsNotCutToTheUsualTen() {
    Run run =
        Run.line(
            "abc\n".repeat(12), "compare pivots - --query abc --metric jaccard --min-similarity 1");
    assertThat(run.column("hits")).containsOnly("12");
  }
}
