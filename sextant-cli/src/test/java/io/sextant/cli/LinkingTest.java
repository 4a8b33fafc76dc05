package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The options that shape a join's result. */
class LinkingTest {
  private static final String JOIN = "join {} {} --column name --id id -r 1";

  @TempDir Path folder;
  private Path ours;
  private Path theirs;

  @BeforeEach
  void write() throws IOException {
    ours =
        file(
            "ours.csv",
            "id,name,city\na,anna,York\nb,,York\nc,anne,Hull\nd,\"bob\",York\ne,ann,\n");
    theirs = file("theirs.csv", "id,name,city\nx,anne,York\ny,ann,Hull\n");
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void oneToOneTakesTheNearestPairsFirst() {
    Run run = Run.line("", JOIN + " --one-to-one", ours, theirs);
    assertThat(run.column("left_id")).containsExactly("c", "e");
    assertThat(run.column("right_id")).containsExactly("x", "y");
    assertThat(Run.line("", JOIN + " --one-to-one --count", ours, theirs).out()).isEqualTo("2\n");
    assertThat(Run.line("", JOIN + " --one-to-one --same city", ours, theirs).column("left_id"))
        .containsExactly("a", "c");
  }

  @Test
  void oneToOneSearchesASavedIndexThatHasChanged() {
    Path index = folder.resolve("index");
    Run.line("", "index build {} -o {} --column name --id id", ours, index);
    assertThat(Run.line("", "index remove {} c", index).status()).isZero();
    assertThat(Run.line("", "join {} {} -r 1 --one-to-one", theirs, index).column("right_id"))
        .containsExactly("a", "e");
  }

  @Test
  void idsAndKeptCellsKeepTheirTypesThroughParquetAndASavedIndex() throws IOException {
    Path typed =
        file(
            "typed.jsonl",
            """
            {"id":7,"name":"ann","price":1.5,"sold":true,"zip":"007","odd":1}
            {"id":8,"name":"bob","price":2,"sold":null,"zip":"1","odd":"x"}
            """);
    String columns = " --id id --keep price,sold,zip,odd";
    Path parquet = folder.resolve("typed.parquet");
    Run.line("", "cluster {} -r 0 -o {} --column name" + columns, typed, parquet);
    Path index = folder.resolve("index");
    Run.line("", "index build {} -o {} --column text" + columns, parquet, index);
    String search = "search {} --query bob -k 2 --output-format jsonl";
    assertThat(Run.line("", search, index).out())
        .isEqualTo(
            """
            {"query_id":0,"match_id":8,"rank":1,"distance":0,"query":"bob","match":"bob",\
            "price":2,"sold":null,"zip":"1","odd":"x"}
            {"query_id":0,"match_id":7,"rank":2,"distance":3,"query":"bob","match":"ann",\
            "price":1.5,"sold":true,"zip":"007","odd":"1"}
            """);
    Run.line(
        "",
        "index add {} {}",
        index,
        file("more.csv", "id,text,price,sold,zip,odd\nn9,zzzzz,,,,\n"));
    assertThat(Run.line("", search, index).out()).contains("\"match_id\":\"8\"");
  }

  @Test
  void leftAddsEachUnmatchedRecordInItsPlace() {
    assertThat(Run.line("", JOIN + " --how left --one-to-one --keep city", ours, theirs).out())
        .isEqualTo(
            """
            left_id\tright_id\tdistance\tleft\tright\tleft_city\tright_city
            a\t\t\tanna\t\tYork\t
            b\t\t\t\t\tYork\t
            c\tx\t0\tanne\tanne\tHull\tYork
            d\t\t\tbob\t\tYork\t
            e\ty\t0\tann\tann\t\tHull
            """);
    assertThat(
            Run.line(
                    "",
                    "join {} {} --column name -r 0 --how left --no-text --output-format jsonl",
                    ours,
                    theirs)
                .out())
        .startsWith("{\"left_id\":0,\"right_id\":null,\"distance\":null}\n")
        .endsWith("{\"left_id\":4,\"right_id\":1,\"distance\":0}\n");
  }

  @Test
  void antiCopiesTheUnmatchedRecordsAlsoAgainstASavedIndex() throws IOException {
    String unmatched = "id,name,city\nb,,York\nd,\"bob\",York\n";
    assertThat(Run.line("", JOIN + " --how anti", ours, theirs).out()).isEqualTo(unmatched);
    Path index = folder.resolve("index");
    Run.line("", "index build {} -o {} --column name --id id", theirs, index);
    assertThat(Run.line(Files.readString(ours), "join - {} -r 1 --how anti", index).out())
        .isEqualTo(unmatched);
    assertThat(Run.line("", "join {} {} -r 0 --how left", ours, index).column("right_id"))
        .containsExactly("", "", "x", "", "y");
    assertThat(Run.line("", "join {} -r 0 --how left", index).column("left_id"))
        .containsExactly("x", "y");
    Run.line("", "join {} {} -r 1 --how anti", index, ours).assertFailed(2, "saved index");
    Run.line("", JOIN + " --how anti -o {}", ours, theirs, folder.resolve("a.parquet"))
        .assertFailed(2, "--how anti keeps the left file's format");
    Run.line("", JOIN + " --how anti --no-text", ours, theirs).assertFailed(2, "--no-text");
  }

  /** The unmatched records are worked out from the rows of the inner join. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{} -r 1",
        "{} -r 1 -k 2 --ties",
        "{} -r 1 --one-to-one",
        "{} -k 1 --same key",
        "-r 1",
        "-r 1 --different key",
        "-r 1 -k 1"
      })
  void leftAndAntiAgreeWithTheInnerJoin(String options) throws IOException {
    Random random = new Random(options.hashCode());
    List<String> records = new ArrayList<>();
    for (int id = 0; id < 300; id++) {
      String name =
          id % 17 == 0 ? "" : "n" + Integer.toString(random.nextInt(id % 2 == 0 ? 60 : 200_000), 9);
      records.add(id + "," + name + "," + (id % 23 == 0 ? "" : "k" + id % 3) + "\n");
    }
    Path left = file("left.csv", "id,name,key\n" + String.join("", records.subList(0, 200)));
    Path right = file("right.csv", "id,name,key\n" + String.join("", records.subList(200, 300)));
    String join = "join {} " + options + " --column name --id id";
    Run inner = Run.line("", join, left, right);
    Set<String> matched = new HashSet<>(inner.column("left_id"));
    if (!options.contains("{}") && !options.contains("-k")) {
      matched.addAll(inner.column("right_id"));
    }
    StringBuilder rows = new StringBuilder(inner.out().lines().findFirst().orElseThrow() + "\n");
    StringBuilder copy = new StringBuilder("id,name,key\n");
    for (String record : records.subList(0, 200)) {
      String[] cells = record.split(",", -1);
      inner
          .out()
          .lines()
          .filter(row -> row.startsWith(cells[0] + "\t"))
          .forEach(row -> rows.append(row).append('\n'));
      if (!matched.contains(cells[0])) {
        rows.append(cells[0]).append("\t\t\t").append(cells[1]).append("\t\n");
        copy.append(record);
      }
    }
    for (String how : List.of("left", "anti")) {
      String expected = (how.equals("left") ? rows : copy).toString();
      assertThat(Run.line("", join + " --how " + how, left, right).out()).isEqualTo(expected);
      assertThat(Run.line("", join + " --count --how " + how, left, right).out())
          .isEqualTo(expected.lines().count() - 1 + "\n");
    }
  }

  @Test
  void oneToOneNeedsTwoFilesAndALimit() {
    Run.line("", "join {} --column name -r 1 --one-to-one", ours).assertFailed(2, "two files");
    Run.line("", JOIN + " --one-to-one -k 1", ours, theirs)
        .assertFailed(2, "no -k", "--radius inf");
  }
}
