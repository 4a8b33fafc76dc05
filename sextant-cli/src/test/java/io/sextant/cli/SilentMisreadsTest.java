package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary files that could give a wrong answer with exit status 0, through every command. */
class SilentMisreadsTest {
  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static Run run(String words, Object... files) {
    return Run.line("", words, files);
  }

  private Path index(String options, Path data) {
    Path index = folder.resolve(data.getFileName() + ".index");
    Run built = run("index build {} -o {} " + options, data, index);
    assertThat(built.status()).as(built.err()).isZero();
    return index;
  }

  @Test
  void dedupeKeepsRowsWhoseValueIsSpelledAsMissing() throws IOException {
    String nulls = "id,name\n1,NULL\n2,NULL\n3,\\N\n4,\\N\n5,#N/A\n6,#N/A\n7,Oak\n";
    Path file = file("nulls.csv", nulls);
    Run run = run("dedupe {} --column name -r 0", file);
    assertThat(run.out()).isEqualTo(nulls);
    assertThat(run.err()).contains("NULL", "#N/A", "removed 0 of 7");
    assertThat(run("dedupe {} --column name -r 0 --missing {}", file, "").out().lines()).hasSize(5);
  }

  @Test
  void aRepeatedNaIsAskedAbout() throws IOException {
    Path file = file("na.csv", "id,name,country\n1,Aus,NA\n2,Auss,NA\n3,Ely,GB\n");
    String call = "join {} --column name --same country -r 1";
    run(call, file).assertFailed(1, "--missing NA", "--missing ''");
    assertThat(run(call + " --missing NA", file).column("distance")).isEmpty();
    assertThat(run(call + " --missing {}", file, "").column("distance")).containsExactly("1");
  }

  @Test
  void anIndexKeepsItsListOfMissingValues() throws IOException {
    Path index = index("--column name --missing ?", file("a.csv", "id,name\n1,NULL\n2,?\n"));
    assertThat(run("index add {} {}", index, file("b.csv", "id,name\n3,?\n4,NULL\n")).status())
        .isZero();
    assertThat(run("join {} -r 0", index).column("right_id")).containsExactly("3");
  }

  @Test
  void columnsPairByNameInEveryCommand() throws IOException {
    Path first = file("a.csv", "id,x,y\nA,60,10\nB,0,0\n");
    Path second = file("b.csv", "id,y,x\nsame,10,60\n");
    assertThat(run("join {} {} --id id -r 0", first, second).column("right_id"))
        .containsExactly("same");
    assertThat(run("search {} {} --id id -r 0", first, second).column("match_id"))
        .containsExactly("A");
    Path index = index("--id id", first);
    assertThat(run("search {} {} -r 0", index, second).column("match_id")).containsExactly("A");
    assertThat(run("join {} {} -r 0", second, index).column("right_id")).containsExactly("A");
    assertThat(run("join {} {} --id id -r 0", second, index).column("right_id"))
        .containsExactly("A");
    run("join {} {} -r 0", index("--id id", second), index).assertFailed(2, "another order");
    assertThat(run("index add {} {}", index, second).status()).isZero();
    assertThat(run("join {} -r 0", index).column("right_id")).containsExactly("same");
    Path model = folder.resolve("a.model");
    String fitted = run("embed {} --id id --save-model {}", first, model).column("x1").getFirst();
    assertThat(run("embed {} --model {}", second, model).column("x1")).containsExactly(fitted);
  }

  @Test
  void headersThatShareSomeNamesNeedTheOptionThatPairsThem() throws IOException {
    Path first = file("a.csv", "id,x,y\nA,60,10\n");
    Path second = file("b.csv", "id,z,x\nsame,10,60\n");
    run("join {} {} --id id -r 0", first, second).assertFailed(1, "--right-column");
    run("search {} {} --id id -r 0", first, second).assertFailed(1, "--query-column");
    assertThat(run("join {} {} --id id -r 0 --right-column x,z", first, second).column("distance"))
        .containsExactly("0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--metric haversine",
        "--metric haversine --column longitude,latitude",
        "--field longitude,latitude=haversine"
      })
  void theHeaderSaysWhichIsLatitude(String options) throws IOException {
    Path towns =
        file("towns.csv", "name,longitude,latitude\nA,10.0,60.0\nB,11.0,60.0\nC,10.0,60.7\n");
    Run run = run("join {} --id name -k 1 " + options, towns);
    assertThat(run.column("right_id")).startsWith("B");
    assertThat(run.column("distance").getFirst()).startsWith("55.59");
    Path index = index("--id name " + options, towns);
    assertThat(
            run(
                    "index add {} {}",
                    index,
                    file("more.csv", "name,latitude,longitude\nD,60.0,10.0\n"))
                .status())
        .isZero();
    assertThat(run("join {} -r 0", index).column("right_id")).containsExactly("D");
  }

  @Test
  void aKeyHasOneSpellingAndNoCommonKeyIsSaid() throws IOException {
    Path first = file("a.csv", "name,zip\nOak Bakery,94110\nElm,007\n");
    String call = "join {} {} --column name --same zip -r 1";
    assertThat(
            run(call, first, file("b.csv", "name,zip\nOak Bakery.,94110.0\n")).column("distance"))
        .containsExactly("1");
    Run none = run(call, first, file("c.csv", "name,zip\nElm,7\n"));
    assertThat(none.column("distance")).isEmpty();
    assertThat(none.err()).contains("share no key of --same");
  }

  @Test
  void aGuessedFormatOrMetricIsSaid() throws IOException {
    Path phones = file("phones.txt", "020 7946 0958\n120 7946 0958\n20 7946 958\n");
    Run run = run("join {} -r 1", phones);
    assertThat(run.column("right_id")).containsExactly("1");
    assertThat(Run.notesOf("join", phones.toString(), "-r=1").lines())
        .singleElement()
        .asString()
        .contains("each line as text", "levenshtein");
    assertThat(
            Run.notesOf("join", phones.toString(), "-r=1", "--input-format=lines", "--metric=osa"))
        .isEmpty();
  }

  @Test
  void hashesInDecimalNeedTheirOwnOption() throws IOException {
    Path file = file("a.csv", "id,h\na,2102909771313674547\nb,1814679395161962803\n");
    run("join {} --id id --column h --as hex -k 1", file).assertFailed(1, "--as integer");
    assertThat(run("join {} --id id --column h --as integer -k 1", file).column("distance"))
        .containsOnly("1");
    assertThat(run("join {} --id id --field h=integer:hamming -k 1", file).column("distance"))
        .containsOnly("1");
    Path index = index("--id id --column h --as integer", file);
    assertThat(run("index add {} {}", index, file("b.csv", "id,h\nc,-1\n")).status()).isZero();
    assertThat(run("search {} --query=-2 -k 1", index).column("distance")).containsExactly("1");
  }

  @Test
  void jaccardOnArraysOfBitsIsTanimoto() throws IOException {
    Path file =
        file(
            "a.jsonl",
            "{\"fp\":[true,false,true,true,false]}\n{\"fp\":[true,false,false,false,true]}\n");
    assertThat(run("join {} --metric jaccard -k 1", file).column("distance")).containsOnly("0.75");
  }

  @Test
  void listsInTextCellsAreNotTakenForWords() throws IOException {
    Path file = file("a.csv", "id,tags\n1,\"[1, 2, 3]\"\n2,\"[3, 2, 1]\"\n");
    run("join {} --column tags --metric jaccard -k 1", file).assertFailed(1, "spell lists");
    run("join {} --field tags=jaccard -k 1", file).assertFailed(1, "spell lists");
  }

  @Test
  void eachFileHasItsOwnEncoding() throws IOException {
    String text = "id,name\n1,Café Zoë\n";
    Path latin =
        Files.writeString(folder.resolve("latin.csv"), text, Charset.forName("windows-1252"));
    Path utf8 = file("utf8.csv", text);
    assertThat(
            run("join {} {} --column name -k 1 --encoding windows-1252", latin, utf8)
                .column("distance"))
        .containsExactly("0");
    run("search {} {} --column name -k 1", utf8, latin).assertFailed(1, "--query-encoding");
    assertThat(
            run("search {} {} --column name -k 1 --query-encoding windows-1252", utf8, latin)
                .column("distance"))
        .containsExactly("0");
    assertThat(
            run("search {} {} -k 1 --encoding windows-1252", index("--column name", utf8), latin)
                .column("distance"))
        .containsExactly("0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.npz", "out.h5"})
  void anExtensionThatIsNotWrittenIsRefused(String name) throws IOException {
    run("join {} -r 1 -o {}", file("a.txt", "a\nb\n"), folder.resolve(name))
        .assertFailed(2, name.substring(4));
    assertThat(folder.resolve(name)).doesNotExist();
  }

  @Test
  void repeatedIdsAndGuardedCellsAreCounted() throws IOException {
    Path file = file("a.csv", "id,name,phone\n1,=Oak,+44 20 7946\n1,=Oaks,+44 20 7947\n");
    Run run = run("join {} --column name --id id --keep phone -r 1 --output-format csv", file);
    assertThat(run.out()).contains("'=Oak,'=Oaks,+44 20 7946,+44 20 7947");
    assertThat(run.err())
        .contains("1 record has the id of an earlier one", "2 cells got an apostrophe");
  }

  @Test
  void anyNameInTheHeaderCanBeChosen() throws IOException {
    Path file = file("a.csv", "id,\"Name, in full\",price*qty\n1,Ann Oak,3\n2,Anne Oak,3\n");
    assertThat(run("join {} --column {} -r 1", file, "Name, in full").column("distance"))
        .containsExactly("1");
    assertThat(run("join {} --field price*qty=levenshtein -r 1", file).column("distance"))
        .containsExactly("0");
    assertThat(
            run("join {} --field {} --same price*qty -r 2", file, "2*Name, in full=osa")
                .column("distance"))
        .containsExactly("2");
  }

  @Test
  void lengthsNeedAgreeOnlyWithinAKey() throws IOException {
    Path file = file("a.csv", "cdr3,len\nCASSF,5\nCASRF,5\nCASSLF,6\nCASSIF,6\n");
    String options = " --column cdr3 --same len --metric hamming -r 1";
    assertThat(run("join {}" + options, file).column("right_id")).containsExactly("1", "3");
    assertThat(run("search {} {} --count" + options, file, file).column("count")).containsOnly("2");
    assertThat(run("cluster {}" + options, file).column("cluster"))
        .containsExactly("0", "0", "1", "1");
  }

  @Test
  void aSavedMetricMayBeSpelledAnotherWay() throws IOException {
    Path index = index("--metric minkowski:p=3", file("a.txt", "0.5 0.5\n0.5 2.5\n"));
    assertThat(run("join {} --metric minkowski:p=3.0 -k 1", index).column("distance"))
        .containsOnly("2");
    run("join {} --metric minkowski:p=4 -k 1", index).assertFailed(2, "another metric");
  }
}
