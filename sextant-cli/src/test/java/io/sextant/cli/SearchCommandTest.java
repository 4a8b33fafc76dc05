package io.sextant.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchCommandTest {
  private static final String WORDS = "cot\nbat\ncat\ncut\ncar\n";
  private static final Path FIRMS = Run.ROOT.resolve("samples/firms.csv");

  @TempDir Path folder;

  private static Run search(String data, String options) {
    return Run.of(data, (Object[]) ("search - " + options).split(" ", -1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "scan", "PIVOTS", "overlap"})
  void tiesGoToTheEarlierRow(String plan) {
    String options = "--query cat --plan " + plan;
    assertThat(search(WORDS, options + " -k 2").column("match_id")).containsExactly("2", "0");
    assertThat(search(WORDS, options + " -k 3").column("match_id")).containsExactly("2", "0", "1");
    assertThat(search(WORDS, options + " -k 2 --ties").column("rank"))
        .containsExactly("1", "2", "3", "4", "5");
    assertThat(search(WORDS, options + " -k 3 -r 0").column("match")).containsExactly("cat");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "scan", "pivots", "projection"})
  void aPrintedDistanceServesAsARadius(String plan) {
    String data = "1 1 1\n9 9 9\n50 0 2\n";
    String options = "--query 0,0,0 --plan " + plan;
    assertThat(search(data, options + " -k 1").column("distance"))
        .containsExactly("1.7320508075688772");
    assertThat(search(data, options + " -r 1.7320508075688772").out())
        .isEqualTo("query_id\tmatch_id\trank\tdistance\n0\t0\t1\t1.7320508075688772\n");
  }

  @Test
  void largeNumbersKeepTheirSmallDifferences() {
    Run run = search("30003\n30001\n30000.5\n", "--metric euclidean --query 30000 -k 2147483647");
    assertThat(run.column("match_id")).containsExactly("2", "1", "0");
    assertThat(run.column("distance")).containsExactly("0.5", "1", "3");
  }

  @Test
  void nothingToSearchGivesOnlyTheHeader() {
    assertThat(search("", "--query a -k 3").column("rank")).isEmpty();
    assertThat(search("", "--query 1,2 -k 3 --metric euclidean").column("rank")).isEmpty();
    assertThat(Run.of("", "search", FIRMS, "-", "--column", "4-5", "-k", 1).column("rank"))
        .isEmpty();
  }

  @Test
  void textIsComparedAsComposedCodePointsAndPrintedAsItCame() {
    Run run = search("𠮷田\nZoe\u0308\n", "--query 吉田 --query Zoë -k 1");
    assertThat(run.column("distance")).containsExactly("1", "0");
    assertThat(run.column("match")).containsExactly("𠮷田", "Zoe\u0308");
  }

  @Test
  void idsAndKeptColumnsAreText() {
    Run run =
        Run.of(
            "Acme,Ltd\nnothing like it\n",
            "search",
            FIRMS,
            "-",
            "--query-format",
            "lines",
            "--column",
            "name",
            "--id",
            "id",
            "--keep",
            "city,4",
            "-r",
            1,
            "--output-format",
            "csv");
    assertThat(run.out())
        .isEqualTo(
            """
            query_id,match_id,rank,distance,query,match,city,staff
            0,007,1,1,"Acme,Ltd","Acme, Ltd",Leeds,12
            0,008,2,1,"Acme,Ltd",Acme Ltd,Leeds,14
            """);
  }

  @Test
  void emptyCellsMatchNothingAndAreCounted() throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "n,name\n1,\n2,a\n3,b\n");
    Run hits = Run.of("", "search", file, "--column", "name", "--query", "b", "-k", 5);
    assertThat(hits.column("match_id")).containsExactly("2", "1");
    assertThat(hits.err()).contains("a.csv: 1 record has an empty cell");
    Run counts =
        Run.of("", "search", file, file, "--column", "name", "-r", 1, "--count", "--quiet");
    assertThat(counts).isEqualTo(new Run(0, "query_id\tcount\n0\t0\n1\t2\n2\t2\n", ""));
  }

  @Test
  void limitsApplyToTheirOwnFile() throws IOException {
    Path file = Files.writeString(folder.resolve("a.txt"), WORDS);
    Run run =
        Run.of("", "search", file, file, "-r", 9, "--count", "--limit", 2, "--query-limit", 3);
    assertThat(run.column("count")).containsExactly("2", "2", "2");
  }

  @Test
  void readingOptionsReachTheReader() throws IOException {
    Path file = Files.writeString(folder.resolve("a.dat"), "x:Zoë\ny:Al\n", ISO_8859_1);
    Run run =
        Run.of(
            "",
            "search",
            file,
            "--encoding",
            "latin1",
            "--delimiter",
            ":",
            "--no-header",
            "--id",
            1,
            "--query",
            "Zoë",
            "-r",
            0);
    assertThat(run.column("match_id")).containsExactly("x");
    assertThat(search("a\nb\n", "--input-format csv --header --query a -k 2").column("match"))
        .containsExactly("b");
  }

  @Test
  void formulasAreGuardedUnlessRaw() {
    assertThat(search("=A1\n", "--query @x -k 1 --output-format csv").out())
        .endsWith(",'@x,'=A1\n");
    assertThat(search("=A1\n", "--query @x -k 1 --output-format csv --raw").out())
        .endsWith(",@x,=A1\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"de", "tr", "ar-EG"})
  void theLocaleChangesNothing(String language) throws IOException {
    Path stats = folder.resolve("stats.json");
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(language));
    try {
      Run run =
          search(
              "ID,X\nI,0.5\n",
              "--id id --metric EUCLIDEAN --plan pivots --query 0 -k 1 --stats " + stats);
      assertThat(run.out()).endsWith("\n0\tI\t1\t0.5\n");
    } finally {
      Locale.setDefault(before);
    }
    assertThat(Files.readString(stats)).containsPattern("\"read_seconds\": \\d+\\.\\d{6},");
  }

  @Test
  void statsDescribeTheRun() throws IOException {
    Path stats = folder.resolve("stats.json");
    Run run =
        search(
            WORDS, "--query cat --query dog -r 1 --pivots 2 --seed 3 --threads 1 --stats " + stats);
    assertThat(run.column("rank")).hasSize(5);
    assertThat(Files.readString(stats))
        .contains("\"objects\": 5", "\"queries\": 2", "\"hits\": 5", "\"plan\": \"pivots\"")
        .contains("build_seconds", "search_seconds", "index_bytes")
        .containsPattern("\"build_distance_calls\": [1-9]")
        .containsPattern("\"search_distance_calls\": [1-9]");
  }

  @Test
  void badInputNamesTheFileAndLine() throws IOException {
    search("1,2\nNaN,2\n1,3\n", "--query 0,0 -k 1")
        .assertFailed(1, "standard input, line 2", "NaN");
    search("1 2\n\n1e200 2\n", "--query 0,0 -k 1").assertFailed(1, "standard input, line 3");
    search("1 2\n", "--query cat -k 1").assertFailed(1, "--query", "'cat'");
    Path queries = Files.writeString(folder.resolve("q.txt"), "\n1 2 3\n");
    search("1 2\n", queries + " -k 1").assertFailed(1, "q.txt, line 2", "3 numbers");
    Run.of("", "search", "gone.txt", "--query", "a", "-k", 1).assertFailed(1, "gone.txt");
  }

  @ParameterizedTest
  @CsvSource({
    "--query a, -k N",
    "-k 1, --query",
    "- -k 1, standard input",
    "q.txt --query a -k 1, not both",
    "--query a -k 0, at least 1",
    "--query a -k x, -k",
    "--query a -r -1, at least 0",
    "--query a -r NaN, takes a number",
    "--query a -r 1 --ties, needs -k",
    "--query a -k 1 --metric nope, nope",
    "--query a -k 1 --plan nope, scan",
    "--query a -k 1 --plan projection, projection",
    "--query a -k 1 --pivots 0, pivots",
    "--query a -k 1 --threads 0, threads",
    "--query a -k 1 --encoding nope, encoding",
    "--query a -k 1 --limit -1, --limit",
    "--query a -k 1 --raduis 1, --radius"
  })
  void aWrongCallExitsWithTwo(String options, String fragment) {
    search(WORDS, options).assertFailed(2, fragment);
  }

  @Test
  void anOutputNeverReplacesAnInput() throws IOException {
    Path data = Files.writeString(folder.resolve("a.txt"), WORDS);
    Path link = Files.createLink(folder.resolve("b.txt"), data);
    for (String option : List.of("--output", "--stats")) {
      Run.of("", "search", data, "--query", "a", "-k", 1, option, link).assertFailed(2, "replace");
      search(WORDS, data + " -k 1 " + option + " " + data).assertFailed(2, "replace");
    }
    Path both = folder.resolve("new");
    search(WORDS, "--query a -k 1 -o " + both + " --stats " + both).assertFailed(2, "different");
    assertThat(data).hasContent(WORDS);
  }

  @Test
  void anOutputAppearsOnlyOnSuccess() {
    Path output = folder.resolve("hits.csv");
    search("1 2\n", "--query 1,2 --query 3 -k 1 -o " + output).assertFailed(1, "--query");
    search(WORDS, "--query a -k 1 -o " + output + " --stats " + folder.resolve("no/s.json"))
        .assertFailed(1, "s.json", "folder");
    assertThat(folder).isEmptyDirectory();
    assertThat(search(WORDS, "--query cat -k 1 -o " + output)).isEqualTo(new Run(0, "", ""));
    assertThat(output).hasContent("query_id,match_id,rank,distance,query,match\n0,2,1,0,cat,cat\n");
  }

  @Test
  void aClosedPipeEndsQuietlyAndAFullDiskDoesNot() throws IOException {
    Object[] args = {"search", "-", "--query", "a", "-r", 9};
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (OutputStream closed = Channels.newOutputStream(pipe.sink())) {
      assertThat(Run.writingTo(closed, WORDS.repeat(2000), args)).isEqualTo(new Run(0, "", ""));
    }
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException("No space left");
          }
        };
    Run.writingTo(full, WORDS, args).assertFailed(1, "cannot write", "No space left");
  }
}
