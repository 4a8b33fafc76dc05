package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
  void oneToOneNeedsTwoFilesAndALimit() {
    Run.line("", "join {} --column name -r 1 --one-to-one", ours).assertFailed(2, "two files");
    Run.line("", JOIN + " --one-to-one -k 1", ours, theirs)
        .assertFailed(2, "no -k", "--radius inf");
  }
}
