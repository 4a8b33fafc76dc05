package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.io.internal.format.vector.NpyWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinCommandTest {
  /** Far from each other and from every test's rows, so that no plan falls back on a scan. */
  static final String PADDING =
      IntStream.range(0, 300)
          .mapToObj(i -> Character.toString(0x4E00 + i).repeat(9) + "\n")
          .collect(Collectors.joining());

  private static final String OURS =
      """
      id,name,city,list
      007,Acme,Leeds,a
      008,ACME,leeds ,b
      009,Acme,York,a
      010,,Leeds,a
      011,Acme,,b
      012,Acmé,Leeds,a
      """;

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "scan", "pivots", "mvp", "overlap"})
  void givesEachPairOnceAndLeavesOutSelfByPosition(String plan) {
    assertThat(Run.line("CASSSSF\nCASSF\n" + PADDING, "join - -r 2 --plan " + plan).out())
        .isEqualTo("left_id\tright_id\tdistance\tleft\tright\n0\t1\t2\tCASSSSF\tCASSF\n");
    assertThat(Run.line("a\na\nb\n" + PADDING, "join - -k 1 --plan " + plan).column("right_id"))
        .startsWith("1", "0", "0");
  }

  @Test
  void countsBeyond32BitsWithoutListing() {
    assertThat(Run.line("same\n".repeat(70_000), "join - --radius 0 --count").out())
        .isEqualTo("2449965000\n");
  }

  @Test
  void findsAPairExactlyAtTheSimilarity() {
    Run run =
        Run.line(
            "abcdefghij\nabcdefghiX\n",
            "join - --metric normalized-levenshtein --min-similarity 0.9");
    assertThat(run.column("similarity")).containsExactly("0.9");
  }

  @Test
  void keepsColumnsOfBothSidesAndPrintsTextAsWritten() {
    Run run =
        Run.line(OURS, "join - --column name --id id --keep city --same city --ignore-case -r 0");
    assertThat(run.out())
        .isEqualTo(
            """
            left_id\tright_id\tdistance\tleft\tright\tleft_city\tright_city
            007\t008\t0\tAcme\tACME\tLeeds\tleeds\s
            """);
    assertThat(run.err())
        .contains("1 record has an empty cell to compare", "1 record has an empty cell for --same");
  }

  @Test
  void eachOfSeveralColumnsMustAgreeOrDiffer() {
    String join = "join - --column name --id id -r 1 ";
    assertThat(Run.line(OURS, join + "--same city,list").column("right_id")).containsExactly("012");
    assertThat(Run.line(OURS, join + "--same city --same 4").column("right_id"))
        .containsExactly("012");
    assertThat(Run.line(OURS, join + "--different list").column("left_id"))
        .containsExactly("007", "009", "011");
    String lists = "name,city,list\nA,Leeds,a\nA,Leeds,b\nA,York,a\n";
    for (String both : List.of("--different city,list", "--different city --different list")) {
      assertThat(Run.line(lists, "join - -r 0 " + both).out()).endsWith("right\n1\t2\t0\tA\tA\n");
      assertThat(Run.line(lists, "cluster - -r 0 " + both).column("representative"))
          .containsExactly("0", "1", "1");
    }
    Run.line(lists, "join - -r 0 --column name --different 1-3,1-3").assertFailed(2, "at most 5");
  }

  @Test
  void ignoresCaseAlikeInEveryLocale() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.of("tr"));
    try {
      Run run =
          Run.line(
              "TITLE\ntitle\nStraße\nSTRASSE\nΟΔΟΣ\nοδοσ\ntıtle\n", "join - -r 0 --ignore-case");
      assertThat(run.column("right")).containsExactly("title", "STRASSE", "οδοσ");
      Run search = Run.line("Straße\n", "search - --query STRASSE -r 0 --ignore-case");
      assertThat(search.out()).endsWith("0\tSTRASSE\tStraße\n");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void theFilesMayNameTheirColumnsDifferently() throws IOException {
    Path theirs = file("theirs.tsv", "town\tfirm\tkey\tfrom\nYork\tAcne\tx\ta\nYork\tAcne\ty\tb\n");
    String join = "join - {} --column name --id id --keep list --same city --different list -r 1";
    String own = " --right-column firm --right-same town --right-different from";
    assertThat(Run.line(OURS, join + own + " --right-id key --right-keep town", theirs).out())
        .isEqualTo(
            """
            left_id\tright_id\tdistance\tleft\tright\tleft_list\tright_town
            009\ty\t1\tAcme\tAcne\ta\tYork
            """);
    assertThat(Run.line(OURS, join + own, theirs).err()).contains("--right-id", "--right-keep");
    Run.line(OURS, join + " --quiet --right-column firm", theirs)
        .assertFailed(1, "theirs.tsv, line 1", "--right-same");
    Run.line(OURS, join + own + " --quiet --right-id no", theirs).assertFailed(1, "no column 'no'");
    Run.line(OURS, join + own + " --quiet --right-keep no", theirs)
        .assertFailed(1, "--right-keep no");
    Run.line(
            OURS,
            join + " --quiet --right-column firm --right-different from --right-same town,key",
            theirs)
        .assertFailed(1, "theirs.tsv", "2 columns here, but 1 in the first file");
    Run.line(OURS, "join - -r 1 --right-column firm").assertFailed(2, "second file");

    String sum = "join - {} --field name=levenshtein --field 2*city=levenshtein -r 1 --ignore-case";
    assertThat(
            Run.line(OURS, sum + " --right-field firm --right-field town", theirs)
                .column("left_id"))
        .containsExactly("2", "2");
  }

  @Test
  void searchTakesKeysToo() throws IOException {
    Path queries = file("q.csv", "firm,town\nAcne,York\nAcne,Hull\nAcne,Leeds\n");
    String search =
        "search - {} --column name --id id --same city --query-column firm --query-same town -k 2";
    Run run = Run.line(OURS, search, queries);
    assertThat(run.column("match_id")).containsExactly("009", "007", "012");
    assertThat(run.column("rank")).containsExactly("1", "1", "2");
    assertThat(Run.line(OURS, search + " --count", queries).column("count"))
        .containsExactly("1", "0", "2");
    Run.line(OURS, "search - --column name --same city --query a -k 1")
        .assertFailed(2, "file of queries");
  }

  @Test
  void sumsFieldsOfAnArray() throws IOException {
    Path array = folder.resolve("a.npy");
    double[][] rows = {{0, 0, 1}, {3, 4, 1.25}};
    try (OutputStream out = Files.newOutputStream(array)) {
      NpyWriter.write(out, 2, 3, row -> rows[row]);
    }
    Run run = Run.line("", "join {} --field 1-2=euclidean --field 2*3=manhattan -r 9", array);
    assertThat(run.column("distance")).containsExactly("5.5");
  }

  @Test
  void namesTheFileOfARecordThatCannotBeMeasured() throws IOException {
    Path good = file("good.txt", "1 2\n2 1\n");
    Path zero = file("zero.txt", "1 2\n0 0\n");
    Run.line("", "join {} {} --metric angular -r 1", good, zero)
        .assertFailed(1, "zero.txt, line 2");
    Run.line("", "join {} {} --metric angular -r 1", zero, good)
        .assertFailed(1, "zero.txt, line 2");
  }

  @Test
  void writesItsFiguresAndSparesItsInputs() throws IOException {
    Path words = file("words.txt", "cat\ncot\ndog\n");
    Path stats = folder.resolve("stats.json");
    assertThat(Run.line("", "join {} -r 1 --plan scan --stats {}", words, stats).status()).isZero();
    assertThat(Files.readString(stats))
        .contains("\"hits\": 1", "\"objects\": 3", "build_seconds", "search_distance_calls")
        .doesNotContain(": -");
    Run.line("a\n", "join - {} -r 1 -o {}", words, words)
        .assertFailed(2, "would replace the input");
  }

  @Test
  void aCountIsNotPassedOffAsAWorkbook() {
    Run.line("a\nb\n", "join - -r 1 --count --output-format xlsx").assertFailed(2, "one number");
  }

  @Test
  void noTwoColumnsOfAResultShareAName() {
    Run run = Run.line("a,id,kept_id\nx,1,2\n", "cluster - --column a --keep kept_id,id -r 0");
    assertThat(run.column("kept_kept_id")).containsExactly("1");
  }
}
