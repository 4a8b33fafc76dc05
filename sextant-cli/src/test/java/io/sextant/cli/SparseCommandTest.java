package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What TF-IDF is fitted to in each command, and svmlight files. */
class SparseCommandTest {
  private static final List<String> DATA = List.of("red apple", "green apple", "red wine");
  private static final List<String> OTHERS = List.of("red plum", "ripe red apple");
  private static final List<String> BOTH = Stream.concat(DATA.stream(), OTHERS.stream()).toList();
  private static final String VECTORS =
      "# a comment\n+1 qid:3 1:3 4:4 # first\r\n1,2 4:8\t1:6\n-1\n 2:1e0 7:0\n0\n";

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Path lines(String name, List<String> texts) throws IOException {
    return file(name, String.join("\n", texts));
  }

  private static void assertFittedTo(List<String> texts, Run run, String left, String right) {
    Metric<String> metric = Metrics.tfidf(texts);
    List<String> distances = run.column("distance");
    assertThat(distances).as(run.err()).isNotEmpty();
    for (int i = 0; i < distances.size(); i++) {
      assertThat(Double.parseDouble(distances.get(i)))
          .isEqualTo(metric.distance(run.column(left).get(i), run.column(right).get(i)));
    }
  }

  @Test
  void aJoinFitsToBothSidesAndASearchToTheData() throws IOException {
    Path data = lines("data.txt", DATA);
    Path others = lines("others.txt", OTHERS);
    assertFittedTo(
        BOTH, Run.line("", "join {} {} -k 2 --metric tfidf", others, data), "left", "right");
    assertFittedTo(DATA, Run.line("", "join {} -k 2 --metric tfidf", data), "left", "right");
    assertFittedTo(
        DATA, Run.line("", "search {} {} -k 2 --metric tfidf", data, others), "query", "match");
  }

  @Test
  void anIndexKeepsItsWeightsUntilItIsCompacted() throws IOException {
    Path index = folder.resolve("index");
    Path others = lines("others.txt", OTHERS);
    Run.line("", "index build {} -o {} --metric tfidf", lines("data.txt", DATA), index);
    Run.line("", "index add {} {}", index, others);
    for (List<String> fitted : List.of(DATA, BOTH)) {
      for (String more : List.of("", " --plan scan", " --metric tfidf:q=3")) {
        assertFittedTo(
            fitted, Run.line("", "search {} {} -k 5" + more, index, others), "query", "match");
        assertFittedTo(
            fitted, Run.line("", "join {} {} -k 5" + more, others, index), "left", "right");
      }
      assertThat(Run.line("", "index compact {}", index).status()).isZero();
    }
  }

  @Test
  void aModelKeepsItsWeights() throws IOException {
    Path data = lines("data.txt", BOTH);
    Path model = folder.resolve("model.sxm");
    Run fit =
        Run.line(
            "",
            "embed {} --metric tfidf --method fastmap --dimensions 2 --save-model {}",
            data,
            model);
    Run again = Run.line("", "embed {} --model {}", lines("part.txt", DATA), model);
    assertThat(again.out().lines()).as(fit.err() + again.err()).hasSize(4);
    assertThat(fit.out()).startsWith(again.out());
  }

  @Test
  void svmlightIsReadByItsNameOrItsLook() throws IOException {
    for (String name : List.of("a.svm", "a.txt")) {
      Run run =
          Run.of(
              "",
              "search",
              file(name, VECTORS),
              "--query",
              "1:3 4:4",
              "-k",
              5,
              "--metric",
              "euclidean");
      assertThat(run.column("match_id")).containsExactly("0", "1", "2", "4", "3");
      assertThat(run.column("distance")).startsWith("0", "5", "5", "5");
    }
    assertThat(Run.line("1 10:30\n1 10:31\n", "join - -r 1").column("distance"))
        .containsExactly("1");
  }

  @Test
  void dedupeCopiesLinesAndKeepsVectorsOfZeros() throws IOException {
    assertThat(Run.line("", "dedupe {} -r 0.1 --metric cosine", file("a.svm", VECTORS)).out())
        .isEqualTo(VECTORS.replace("1,2 4:8\t1:6\n", ""));
  }

  @Test
  void aFileThatMayCountFromOneGetsANoteBesideAnArray() throws IOException {
    Path sparse = file("a.svm", "0 1:3 2:4\n");
    Path dense = file("b.txt", "3 4\n");
    assertThat(Run.line("", "search {} {} -k 1", sparse, dense).err()).contains("svmlight1");
    Run lowered = Run.line("", "search {} {} -k 1 --query-format svmlight1", dense, sparse);
    assertThat(lowered.column("distance")).containsExactly("0");
    assertThat(lowered.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1 2:1 2:3 | comes twice",
        "1 -2:1 | whole number",
        "1 2147483648:1 | whole number",
        "1 2:0,5 | finite number",
        "1 2:nan | finite number",
        "1 2:1 3 | not a pair",
        "Title | label",
        "1 2:1e99 | length"
      })
  void aBadLineIsNamed(String line, String cause) throws IOException {
    Run.line("", "join {} -k 1", file("a.svm", "1 1:1\n" + line)).assertFailed(1, "line 2", cause);
  }
}
