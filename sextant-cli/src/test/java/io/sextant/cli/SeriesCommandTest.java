package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Series, curves, trees and lower bounds on the command line. */
class SeriesCommandTest {
  @TempDir Path folder;

  private static Run search(String data, String options, Object... more) {
    Stream<String> words = Arrays.stream(("search - " + options).split(" "));
    return Run.of(data, Stream.concat(words, Arrays.stream(more)).toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1 2/1 2 3 4/5 | -k 3",
        "1,2/1,2,3,4/5 | -k 3",
        "1,0;2/1;2;3,0;4/5 | -k 3",
        "1,2,,/1,2,3,4/5,,, | -k 3",
        "7 1 2 NaN NaN/7 1 2 3 4/7 5 NaN NaN NaN | -k 3 --column 2-",
        "a,1,2/b,1,2,3,4/c,5 | -k 3 --id 1 --no-header",
        "Heartbeats/id,values/a,1,2/b,1,2,3,4/c,5 | -k 3 --input-format csv",
        "p,q,r,s,id/1,2,NA,NA,a/1,2,3,4,b/5,NA,NA,NA,c | -k 3 --id id"
      })
  void seriesMayDifferInLength(String lines, String options) {
    Run run = search(lines.replace('/', '\n'), options + " --metric erp --query 1,2,3");
    assertThat(run.column("distance")).containsExactly("3", "4", "5");
  }

  @Test
  void aLateRowMayBeTheLongest() {
    Run run = search("1 2\n".repeat(500) + "1 2 3 4\n", "--metric dtw --query 1,2,3,4 -r 0");
    assertThat(run.column("match_id")).containsExactly("500");
  }

  @Test
  void badSeriesAreRefusedByLine() {
    search("1,2\n1,NaN,3\n", "--metric msm --query 1 -k 1").assertFailed(1, "line 2", "NaN");
    search("1 2\n1 2 3\n", "--metric frechet --query 1,2 -k 1")
        .assertFailed(1, "line 2", "points of 2");
    search("1,2,3,7\n1,2,8\n", "--metric twed --id 4 --query 1 -k 1")
        .assertFailed(1, "line 2", "3 cells");
    search("4 5\n1 2 3\n", "--metric euclidean --query 1,2 -k 1").assertFailed(1, "line 2");
    search("1 2\n", "--metric dtw:window=10 --query 1 -k 1").assertFailed(2, "from 0 to 1");
  }

  @Test
  void curvesTakeTheirDimensions() {
    String curves = "0 0 0 1 2 2\n1 2 2 0 0 0\n";
    assertThat(
            search(curves, "--metric frechet:dimensions=3 --query 0,0,0,1,2,2 -k 2")
                .column("distance"))
        .containsExactly("0", "3");
    assertThat(
            search(curves, "--metric hausdorff:dimensions=3 --query 0,0,0,1,2,2 -k 2")
                .column("distance"))
        .containsExactly("0", "0");
  }

  @Test
  void treesAreReadOneALine() {
    String trees = "{a,1{b}{c d}}\r\n\r\n{a,1{c d}}\r\n";
    assertThat(search(trees, "--metric tree-edit -k 2 --query", "{a,1{c d}}").column("distance"))
        .containsExactly("0", "1");
    search(trees + "{a{b}\n", "--metric tree-edit -k 1 --query {a}")
        .assertFailed(1, "line 4", "unclosed");
    search(trees, "--metric tree-edit -k 1 --query (a)").assertFailed(1, "--query", "start with {");
  }

  @Test
  void aUsersBoundIsUsedAndChecked() throws IOException {
    String words = "ab\nabcd\nabcdefgh\nabcdefghi\nabcdefghij\nabcdefghijk\n";
    Path stats = folder.resolve("stats.json");
    Run run = search(words, "--query xy -r 4 --metric", bounded("gap"), "--stats", stats);
    assertThat(run.column("distance")).containsExactly("0", "4");
    // The two hits, and two of the four rejected words to check the bound.
    assertThat(Files.readString(stats)).containsPattern("\"search_distance_calls\" ?: ?4\\b");
    search(words, "--query xy -k 3 --metric", bounded("3 * gap")).assertFailed(1, "bound is 6");
    assertThat(search(words, "--query xy -k 3 --metric", bounded("1 / gap")).err())
        .contains("line 10", "by zero");
  }

  private Path bounded(String bound) throws IOException {
    return Files.writeString(
        folder.resolve("My.java"),
        """
        import java.util.*;
        class Mine implements io.sextant.metric.Metric<String> {
          public double distance(String a, String b) {
            return Math.pow(a.length() - b.length(), 2);
          }
          public Set<io.sextant.metric.Fact> facts() { return Set.of(); }
          public Optional<java.util.function.ToDoubleBiFunction<String, String>> lowerBound() {
            return Optional.of((a, b) -> {
              int gap = Math.abs(a.length() - b.length());
              return %s;
            });
          }
        }
        """
            .formatted(bound));
  }
}
