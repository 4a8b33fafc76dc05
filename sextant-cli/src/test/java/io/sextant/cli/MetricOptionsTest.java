package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Choosing a distance on the command line. */
class MetricOptionsTest {
  private static final String FIRMS = "name;x;y\nAcme;0;0\nAcne;3;4\nApex;0,5;0\n";

  @TempDir Path folder;

  /** Searches {@code data}, with the blank-separated {@code options} and then {@code more}. */
  private static Run search(String data, String options, Object... more) {
    Stream<String> words = Arrays.stream(("search - " + options).split(" "));
    return Run.of(data, Stream.concat(words, Arrays.stream(more)).toArray());
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Path metric(String type, String body) throws IOException {
    return write(
        "My.java",
        """
        class Mine implements io.sextant.metric.Metric<%1$s> {
          public double distance(%1$s a, %1$s b) {
            %2$s
          }
        }
        """
            .formatted(type, body));
  }

  @Test
  void sequencesIgnoreCaseOnEitherSide() throws IOException {
    String fasta = ">a x\r\nACgt\r\nac\r\n>b\r\nacgtAC\r\n";
    Run typed = search(fasta, "--query acGTac -r 0");
    assertThat(typed.column("match_id")).containsExactly("a", "b");
    assertThat(search("acgtac\n", "-r 0", write("q.fa", fasta)).column("query_id"))
        .containsExactly("a", "b");
  }

  @Test
  void fragmentsAndLimitsApplyToBothFiles() throws IOException {
    String fasta = ">short\nA\n>a\nACGACG\n";
    Run run =
        search(
            fasta,
            "--metric hamming --fragments 2 --limit 4 --query-limit 2 -r 0",
            write("q.fa", fasta));
    assertThat(run.column("query_id")).containsExactly("a:0", "a:0", "a:1");
    assertThat(run.column("match_id")).containsExactly("a:0", "a:3", "a:1");
    assertThat(run.err()).contains("1 record is shorter than a fragment");
    search(fasta, "--metric hamming --query A -k 1").assertFailed(1, "line 3", "has length 6");
  }

  @Test
  void aMatrixImpliesSubstitution() throws IOException {
    assertThat(search("RC\n", "--query WW -k 1 --matrix mpam").column("distance"))
        .containsExactly("11");
    Path noMetric = write("m.txt", "a b c\na 0 1 9\nb 1 0 1\nc 9 1 0\n");
    assertThat(search("ab\n", "--query cc -k 1 --matrix", noMetric).column("distance"))
        .containsExactly("10");
    search("ab\n", "--query cc -k 1 --plan pivots --matrix", noMetric).assertFailed(2, "triangle");
    search("ab\nad\n", "--query cc -k 1 --matrix", noMetric).assertFailed(1, "line 2", "'d'");
    search("ab\n", "--query cc -k 1 --metric hamming --matrix mpam").assertFailed(2, "--matrix");
  }

  @Test
  void parametersFollowTheName() {
    assertThat(search("3 1\n", "--query 1 -k 1 --metric erp:gap=2.5").column("distance"))
        .containsExactly("0.5");
    search("3 1\n", "--query 1 -k 1 --metric erp:gap=x").assertFailed(2, "must be a number");
    assertThat(Run.of("", "metrics").out()).contains("gap=0: ");
  }

  @Test
  void fieldsMakeAWeightedSum() throws IOException {
    String options = "-k 3 --field 2*name=levenshtein --field 0.5*2-3=euclidean";
    assertThat(search(FIRMS, options, "--query", "Acme, 0, 0").column("distance"))
        .containsExactly("0", "4.5", "6.25");
    assertThat(search(FIRMS, options, write("q.csv", "name,x,y\nAcne,3,4\n")).column("match_id"))
        .containsExactly("1", "0", "2");
    search(FIRMS, options, "--query", "Acme").assertFailed(1, "1 of the fields' 3 values");
    search(FIRMS, "-k 1 --query 1 --field x").assertFailed(2, "[WEIGHT*]COLUMNS=METRIC");
    search(FIRMS, "-k 1 --query 1 --field 0*x=manhattan").assertFailed(2, "above 0");
    search(FIRMS, "-k 1 --query 1 --field 3-4=manhattan").assertFailed(1, "--field 3-4");
  }

  @Test
  void fieldsTakeBitStrings() throws IOException {
    String images = "name,hash,mask\nsea,00ff,f\nsee,000f,c\n";
    String options = "-k 2 --field name=levenshtein --field hash=hex:hamming --field mask=tanimoto";
    assertThat(search(images, options, "--query", "sea,00fe,f").column("distance"))
        .containsExactly("1", "6.5");
    search(images, options, "--query", "sea,fe,f").assertFailed(1, "8 bits");
    search(images + "sky,0g,f\n", options, "--query", "sea,00fe,f").assertFailed(1, "line 4");
    Path model = folder.resolve("model");
    Run fitted = Run.line(images, "embed - --field hash=hex:hamming --save-model {}", model);
    assertThat(Run.line(images, "embed - --model {}", model).column("x1"))
        .contains("4")
        .isEqualTo(fitted.column("x1"));
  }

  @Test
  void theSampleMetricFindsAnagrams() {
    Path sample = Run.ROOT.resolve("samples/SortedLetters.java");
    assertThat(
            search("relieve\nreceive\n", "--query recieve -k 2 --metric", sample)
                .column("distance"))
        .containsExactly("0", "2");
  }

  @Test
  void aUsersTypeDecidesHowDataIsRead() throws IOException {
    Path floats = metric("float[]", "return Math.abs(a[0] - b[0]);");
    assertThat(search("10\n2.5\n", "--query 2 -k 1 --metric", floats).column("distance"))
        .containsExactly("0.5");
    Path bytes = metric("byte[]", "return 0;");
    search("10\n256\n", "--query 2 -k 1 --metric", bytes).assertFailed(1, "line 2", "not fit");
    search("1\n", "--query 2 -k 1 --metric", metric("Long", "return 0;"))
        .assertFailed(1, "must be a Metric of String");
  }

  @Test
  void faultsInAUsersCodeNameItsLine() throws IOException {
    search("a\n", "--query b -k 1 --metric", metric("String", "return nothing;"))
        .assertFailed(1, "My.java, line 3: does not compile", "nothing");
    Run threw =
        search("a\n", "--query b -k 1 --metric", metric("String", "return 1 / (a.length() - 1);"));
    assertThat(threw.status()).isEqualTo(1);
    assertThat(threw.err()).contains("My.java, line 3", "/ by zero").hasLineCount(1);
    search("a\n", "--query b -k 1 --metric None.java").assertFailed(1, "no such file");
  }

  @Test
  void aBrokenRuleIsCuredByAScan() throws IOException {
    Path squared = metric("double[]", "return (a[0] - b[0]) * (a[0] - b[0]);");
    String data = IntStream.range(0, 200).mapToObj(i -> i + "\n").collect(Collectors.joining());
    Run refused = search(data, "--query 7.5 -k 1 --plan pivots --metric", squared);
    refused.assertFailed(1, "triangle inequality", "--plan scan");
    assertThat(refused.err()).doesNotContain("nonMetric");
    assertThat(search(data, "--query 7.5 -k 1 --plan scan --metric", squared).column("distance"))
        .containsExactly("0.25");
  }
}
