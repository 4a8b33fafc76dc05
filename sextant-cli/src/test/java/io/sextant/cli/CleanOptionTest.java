package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CleanOptionTest {
  private static final String PEOPLE =
      """
      id,name,city,balance
      a,"Søren  O'Neil",Łódź,-1.5
      b,"ONEIL, soren",lodz,15
      c,???,Lodz,15
      d,--,Lodz,15
      """;

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void comparesCleanedTextAndKeysButPrintsWhatWasWritten() {
    String join = "join - --column name --id id -r 0 --clean standard,order --same ";
    Run run = Run.line(PEOPLE, join + "city");
    assertThat(run.out()).endsWith("right\na\tb\t0\tSøren  O'Neil\tONEIL, soren\n");
    assertThat(run.err()).contains("2 records have an empty cell to compare");
    assertThat(Run.line(PEOPLE, join + "balance").column("left_id")).isEmpty();
  }

  @Test
  void whatIsLeftEmptyMatchesNothingAndIsKept() throws IOException {
    String fields = "join - --field name=osa --field city=osa --id id -r 0 --clean standard";
    assertThat(Run.line(PEOPLE, fields + " --clean order").column("right_id")).containsExactly("b");
    Path list = file("list.txt", "A.B\n!\nab\n?\n");
    assertThat(Run.line("", "dedupe {} -r 0 --clean standard", list).out())
        .isEqualTo("A.B\n!\n?\n");
  }

  @Test
  void aSavedIndexCleansLaterQueriesAndRecords() throws IOException {
    Path index = folder.resolve("index");
    String build = "index build - --column name --id id --clean standard,order -o {}";
    assertThat(Run.line(PEOPLE, build, index).status()).isZero();
    Path more = file("more.csv", "id,name\ne,SÓREN O’NEIL\nf,...\n");
    assertThat(Run.of("", "index", "add", index, more).status()).isZero();
    Run found = Run.of("", "search", index, "--query", "Oneil Sören!", "-r", 0);
    assertThat(found.column("match"))
        .containsExactly("Søren  O'Neil", "ONEIL, soren", "SÓREN O’NEIL");
    assertThat(found.column("query")).containsOnly("Oneil Sören!");
    assertThat(Run.of("", "index", "info", index).out()).contains("case,accents,punctuation,order");
    Run.line("", "search {} --query a -k 1 --clean blanks", index)
        .assertFailed(2, "made with --clean case,accents,punctuation,order");
  }

  @Test
  void aModelCleansLaterRecords() throws IOException {
    Path model = folder.resolve("model");
    Run fitted =
        Run.line("Cork\nDublin\nBray\n", "embed - --clean standard --save-model {}", model);
    Run applied = Run.line("D.Ú.B.L.I.N\n", "embed - --model {}", model);
    assertThat(applied.out().lines().toList().get(1).replace("D.Ú.B.L.I.N", "Dublin").substring(1))
        .isEqualTo(fitted.out().lines().toList().get(2).substring(1));
  }

  @Test
  void datesStayDates() throws IOException {
    Path people = file("people.csv", "name,born\nann,2024-01-31\nAnn.,2024-02-01 12:00:00\n");
    String options = " --field name=osa --field born=days --clean standard,order";
    assertThat(Run.line("", "join {} -r 5" + options, people).column("distance"))
        .containsExactly("1.5");
    Path index = folder.resolve("index");
    Run.line("", "index build {} -o {}" + options, people, index);
    assertThat(Run.line("", "search {} --query ANN,2024-02-02 -k 1", index).column("distance"))
        .containsExactly("0.5");
  }

  @Test
  void sequencesLoseTheirGaps() throws IOException {
    Path reads = file("reads.fasta", ">a\nAC-GT\n>b\nacgt*\n");
    assertThat(Run.line("", "join {} -r 0 --clean standard", reads).column("left"))
        .containsExactly("AC-GT");
  }

  @Test
  void refusesWhatItCannotDo() {
    Run.line("a\n", "join - -r 0 --clean accent").assertFailed(2, "accents");
    Run.line("abc\n", "join - -r 0 --clean order --fragments 2").assertFailed(2, "--fragments");
    Run.line("1,2\n3,4\n", "join - -r 0 --clean accents").assertFailed(1, "no use for --clean");
  }
}
