package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WhereOptionTest {
  private static final String SHOPS =
      """
      id,name,city,staff
      a,Acme,Leeds,9
      b,Acme,York,10
      c,Acne,LEEDS,200
      d,Acme,,
      e,Apse,Leeds,30
      """;
  private static final String COLUMNS = " --column name --id id";

  @TempDir Path folder;
  private Path shops;
  private Path index;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @BeforeEach
  void write() throws IOException {
    shops = file("shops.csv", SHOPS);
    index = folder.resolve("index");
    Run.line("", "index build {} -o {} --keep city,staff" + COLUMNS, shops, index);
  }

  @Test
  void theNearestAreThoseOfTheRecordsThatPass() throws IOException {
    Path json =
        file(
            "shops.jsonl",
            """
            {"id": "a", "name": "Acme", "staff": 9}
            {"id": "b", "name": "Acme", "city": "York", "staff": 10.0}
            {"id": "c", "name": "Acne", "city": "LEEDS", "staff": 200}
            {"id": "d", "name": "Acme", "staff": null}
            {"id": "e", "name": "Apse", "city": "Leeds", "staff": 30}
            """);
    for (Path data : List.of(shops, json, index)) {
      String search = "search {} --query Acme -k 2" + COLUMNS + " --where ";
      Run run = Run.line("", search + "staff>=10", data);
      assertThat(run.column("match_id")).containsExactly("b", "c");
      assertThat(run.err()).contains("2 records fail --where");
      assertThat(Run.line("", search + "staff>=10 --where city!=York", data).column("match_id"))
          .containsExactly("c", "e");
      assertThat(Run.line("", search + "staff=", data).column("match_id")).containsExactly("d");
      assertThat(Run.line("", search + "id!=a --where name=Acme", data).column("match_id"))
          .containsExactly("b", "d");
      assertThat(Run.line("", search + "city=Paris", data).column("match_id")).isEmpty();
      Run.line("", search + "size=1", data).assertFailed(1, "--where", "'size'");
    }
    assertThat(
            Run.line(
                    "",
                    "search {} --query x -k 9 --ignore-case --where city=leeds" + COLUMNS,
                    shops)
                .column("match_id"))
        .containsExactly("a", "c", "e");
  }

  @Test
  void aJoinTestsEachSideThatHasTheColumn() throws IOException {
    Path names = file("names.csv", "id,name\nq,Acme\n");
    for (Path data : List.of(shops, index)) {
      assertThat(pairs("{} -r 1 --where staff>=10", data)).containsExactly("bc");
      assertThat(pairs("{} {} -k 1 --where staff>=30", shops, data)).containsExactly("cc", "ee");
      assertThat(pairs("{} {} -k 1 --where id=a --right-where staff>=30", shops, data))
          .containsExactly("ac");
      assertThat(pairs("{} {} -k 1 --where staff>=30", names, data)).containsExactly("qc");
      assertThat(pairs("{} {} -k 1 --where staff>=30", data, names)).containsExactly("cq", "eq");
      Run.line("", "join {} {} -k 1 --where size=1" + COLUMNS, names, data)
          .assertFailed(1, "neither", "size=1");
    }
    Run list =
        Run.line(
            "",
            "join {} {} -k 1 --right-column name --where staff>=30",
            file("list.txt", "Acme\n"),
            shops);
    assertThat(list.column("right")).containsExactly("Acne");
    assertThat(list.err()).contains("list.txt: it lacks the column");
  }

  private List<String> pairs(String words, Object... files) {
    Run run = Run.line("", "join " + words + COLUMNS, files);
    List<String> right = run.column("right_id");
    return IntStream.range(0, right.size())
        .mapToObj(i -> run.column("left_id").get(i) + right.get(i))
        .toList();
  }

  @Test
  void groupsLoseNoRecordThatFails() {
    String options = " {} -r 1 --where staff>=10" + COLUMNS;
    assertThat(Run.line("", "dedupe" + options, shops).out())
        .isEqualTo(SHOPS.replace("c,Acne,LEEDS,200\n", ""));
    assertThat(Run.line("", "cluster" + options, shops).column("id"))
        .containsExactlyInAnyOrder("a", "b", "c", "d", "e");
  }

  @Test
  void sequencesHaveTheirSize() throws IOException {
    Path reads = file("reads.fasta", ">a;size=1\nACGT\n>b;size=12\nACGA\n>c\nACGT\n");
    assertThat(
            Run.line("", "search {} --query ACGT -k 1 --where size>=2 --where size<99", reads)
                .column("match"))
        .containsExactly("ACGA");
    Run.line("", "search {} --query ACGT -k 1 --where gene=x", reads)
        .assertFailed(1, "no column for --where");
  }

  @Test
  void refusesWhatHasNoMeaning() {
    Run.line("", "join {} -r 1 --where staff" + COLUMNS, shops).assertFailed(2, "put it in quotes");
    Run.line("", "join {} -r 1 --where city>=1" + COLUMNS, index)
        .assertFailed(1, "id a", "'Leeds'");
    Run.line(",a,b\na,0,1\nb,1,0\n", "join - -r 1 --metric precomputed --where a=0")
        .assertFailed(1, "square");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "scan", "pivots", "mvp", "projection"})
  void agreesWithAPlainLoopAfterAddsAndRemovals(String plan) throws IOException {
    Random random = new Random(1);
    List<int[]> rows =
        IntStream.range(0, 900)
            .mapToObj(
                id -> new int[] {id, random.nextInt(50), random.nextInt(50), random.nextInt(1000)})
            .toList();
    Path saved = folder.resolve(plan);
    Run.line(
        csv(rows.subList(0, 850)),
        "index build - --column x,y --id id --keep n -o {} --plan " + plan,
        saved);
    Run.line(csv(rows.subList(850, 900)), "index add {} -", saved);
    assertThat(
            Run.of("", "index", "remove", saved, "--ids", file("gone.txt", "0\n1\n2\n860\n"))
                .status())
        .isZero();
    for (int least : new int[] {100, 900, 998}) {
      List<String> expected =
          rows.stream()
              .filter(row -> row[3] >= least && row[0] > 2 && row[0] != 860)
              .sorted(
                  Comparator.comparingInt(row -> (row[1] - 20) * (row[1] - 20) + row[2] * row[2]))
              .limit(40)
              .map(row -> Integer.toString(row[0]))
              .toList();
      assertThat(
              Run.line("", "search {} --query 20,0 -k 40 --where n>=" + least, saved)
                  .column("match_id"))
          .isEqualTo(expected);
    }
  }

  private static String csv(List<int[]> rows) {
    return rows.stream()
        .map(row -> row[0] + "," + row[1] + "," + row[2] + "," + row[3] + "\n")
        .collect(Collectors.joining("", "id,x,y,n\n", ""));
  }
}
