package io.sextant.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them give the clean file's result, or a message with the cause. */
class HabitsTest {
  private static final String CLEAN = "id,full name,x,y\n007,Zoë,1.5,2\n8,Zoe,4.5,6\n";
  private static final String BY_NAME = "--id id --column full_name";

  @TempDir Path folder;

  static List<String> habits() {
    return List.of(
        CLEAN.replace(',', ';').replace('.', ','),
        CLEAN.replace(',', '|'),
        CLEAN.replace(',', '\t'),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\r\n"),
        "\uFEFF" + CLEAN,
        "sep=;\r\n" + CLEAN.replace(',', ';'),
        CLEAN.replace(',', ';').replace("\n", "\n;;;\n\n"),
        CLEAN.replace("id,full name,x", "ID\u00A0, Full\u00A0 Name\u200B,X "));
  }

  @ParameterizedTest
  @MethodSource("habits")
  void aHabitChangesNothing(String text) throws IOException {
    for (String options : List.of(BY_NAME, "--id 1 --column 3-4", "--id id --column x,y")) {
      Run clean = join(CLEAN, options);
      assertThat(clean.column("left_id")).containsExactly("007");
      assertThat(clean.err()).isEmpty();
      assertThat(join(text, options)).isEqualTo(clean);
      assertThat(Run.line(text, "join - -r 9 " + options)).isEqualTo(clean);
    }
  }

  @Test
  void aByteOrderMarkGivesTheEncodingAndOtherBytesAskForIt() throws IOException {
    Run clean = join(CLEAN, BY_NAME);
    assertThat(join("FIRMS.CSV", CLEAN.getBytes(UTF_16), BY_NAME)).isEqualTo(clean);
    byte[] latin = CLEAN.getBytes(ISO_8859_1);
    join("a.csv", latin, BY_NAME).assertFailed(1, "line 2", "--encoding");
    assertThat(join("a.csv", latin, BY_NAME + " --encoding windows-1252")).isEqualTo(clean);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Our firms\n\n",
        "Our firms,,,\n,,,\n",
        "Our firms,2024,,\nMade by,Ann,,\n",
        "Our firms,,Place,\n"
      })
  void aTitleIsSkippedWithANote(String title) throws IOException {
    Run run = join(title + CLEAN, BY_NAME);
    assertThat(run.out()).isEqualTo(join(CLEAN, BY_NAME).out());
    assertThat(run.err()).contains("skipped as a title: 'Our firms'").hasLineCount(1);
  }

  @Test
  void aTitleAboveBareNumbersOrWordVectorsIsToldToo() throws IOException {
    Run points = join("Points\n0,0\n3,4\n", "--threads 1");
    assertThat(points.column("distance")).containsExactly("5");
    assertThat(points.err()).contains("line 1 is skipped");
    Run words = Run.line("Rioja\na 0.0 0\nb 3 4\n", "join - -r 9 --metric euclidean");
    assertThat(words.column("right_id")).containsExactly("b");
    assertThat(words.err()).contains("line 1 is skipped as a title: 'Rioja'");
  }

  @Test
  void noRecordPassesSilentlyForAHeaderOrTitle() throws IOException {
    join("Ann,n/a\nBob,3\nCy,4\n", "--column 1").assertFailed(1, "--header or --no-header");
    join("Ann,\nBob,3\nCy,4\n", "--column 1").assertFailed(1, "--header or --no-header");
    join("name,\nAnn,\nBob,x\nCy,y\n", "--column 1 --header")
        .assertFailed(1, "line 1 or line 3", "by its name");
    assertThat(join("Ann,unknown\nBob,3\nCy,4\n", "--column 1").err())
        .contains("line 1", "'Ann'", "taken for a header", "--no-header");
    assertThat(join("sep=;\nAnn;x\nBob;y\n", "--column 1 --no-header").column("left"))
        .containsExactly("Ann");
    join("key,value\nname,Ann\nage,3\n", "--column name").assertFailed(1, "'key', 'value'");
  }

  @Test
  void aFooterIsNamed() throws IOException {
    String total = CLEAN + "Total,,6,8\n";
    assertThat(join(total, "--id id --column x,y").err()).contains("line 4", "'Total'", "--limit");
    assertThat(join(total, "--id id --column x,y --limit 2"))
        .isEqualTo(join(CLEAN, "--id id --column x,y"));
    join(CLEAN + "Source: our books\n", BY_NAME).assertFailed(1, "line 4", "1 cell");
  }

  @Test
  void anUnclearColumnAsksForTheOption() throws IOException {
    join(CLEAN, "--id id").assertFailed(1, "--column", "'full name'");
    join("name,Name \na,b\n", "--column NAME").assertFailed(1, "several columns", "number");
  }

  @ParameterizedTest
  @ValueSource(strings = {"search - --query 1,2 -k 1", "join - -r 0", "cluster - -r 0", "embed -"})
  void everyCommandAsksWhetherAWordBeforeFewNumbersIsAnId(String command) {
    String wines = "Rioja 2015 0.75\nChianti 2015 0.75\nSoave 2019 1.5\n";
    Run.line(wines, command).assertFailed(1, "--input-format lines", "--input-format vectors");
    assertThat(Run.line(wines, command + " --input-format vectors").out()).contains("Rioja\t");
    assertThat(Run.line(wines, command + " --input-format lines").status()).isZero();
  }

  @Test
  void anEmptyFieldIsUnknown() {
    String firms = "name,city,staff\n,Cork,1\n,Cork,1\nAcme,Cork,\nAcme,Cork,\n";
    Run run = Run.line(firms, "dedupe - -r 0 --field name=levenshtein --field staff=euclidean");
    assertThat(run.out()).isEqualTo(firms);
    assertThat(run.err()).contains("4 records have an empty cell to compare");
    assertThat(Run.line(firms, "dedupe - -r 0 --field name,city=levenshtein").out())
        .hasLineCount(3);
  }

  private Run join(String text, String options) throws IOException {
    return join("a.csv", text.getBytes(UTF_8), options);
  }

  private Run join(String name, byte[] bytes, String options) throws IOException {
    return Run.line("", "join {} -r 9 " + options, Files.write(folder.resolve(name), bytes));
  }

  @Test
  void aHashMarkBeforeHexDigitsStartsNoComment() {
    Run colours =
        Run.line("# two reds\n#generated today\n#ff0000\n#fe0000\n", "join - --as hex -r 1");
    assertThat(colours.column("distance")).containsExactly("1");
    Run named = Run.line("#img1 ff00\n#img2 fe00\n", "join - --input-format hex --id 1 -r 1");
    assertThat(named.column("right_id")).containsExactly("#img2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"$1.5", "1.5 kg", "15%", "1 500", "NA", ""})
  void numbersWithUnitsOrGapsAreNotSilentlyComparedAsText(String y) throws IOException {
    String table = "x,y\n1," + y + "\n2," + y + "\n";
    join(table, "--column x,y").assertFailed(1, "line 2", "'y'", "--metric levenshtein");
    Run asText = join(table, "--column x,y --metric levenshtein");
    if (y.equals("NA")) {
      asText.assertFailed(1, "line 3", "--missing NA");
    } else {
      assertThat(asText.column("distance")).containsExactly("1");
    }
  }

  @Test
  void aNameBesideANumberIsText() throws IOException {
    assertThat(join("x,y\nAnn,1\nAnn,2\n", "--column x,y").column("left")).containsExactly("Ann 1");
  }

  @Test
  void aFileWithNoRecordsIsTold() throws IOException {
    assertThat(join("", BY_NAME).err()).contains("a.csv: no records were read");
  }

  @Test
  void joinedListsKeepNoByteOrderMark() {
    assertThat(Run.line("\uFEFFcat\n\uFEFFcat\n", "dedupe - -r 0").out()).isEqualTo("\uFEFFcat\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id,x,y\n", "\uFEFFid,x,y\r\n", "\uFEFF\"id\",\"x\",\"y\"\n"})
  void aRepeatedHeaderIsSkippedWithANote(String again) throws IOException {
    String part = "7,1,2\n".repeat(60);
    for (String options : List.of("--column x", "--id id", "--id id --metric dtw")) {
      Run run = join("id,x,y\n" + part + again + part + again + part, options + " --count");
      assertThat(run.out()).isEqualTo(180 * 179 / 2 + "\n");
      assertThat(run.err())
          .contains("line 62 repeats the header, and is skipped")
          .containsOnlyOnce("repeats the header");
    }
    assertThat(Run.line("id,x,y\n" + part + again + part, "dedupe - -r 0 --column x").out())
        .isEqualTo("id,x,y\n7,1,2\n" + again);
  }

  @Test
  void aWordThatEqualsItsHeaderStaysARecord() throws IOException {
    Run run = join("word\nward\nword\n", "--column word");
    assertThat(run.column("right")).containsExactly("word");
    assertThat(run.err()).contains("line 3 repeats the header, but is read as a record");
  }
}
