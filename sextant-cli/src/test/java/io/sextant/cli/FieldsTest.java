package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Weighted sums over records with empty cells, and the metrics that are made for fields. */
class FieldsTest {
  private static final String PEOPLE =
      """
      id,name,born,x,y
      0,Ann,,,
      1,,1990-01-01,1,1
      2,Anne,1990-01-03,1,2
      3,,,,
      """;

  private static final String FIELDS =
      " --field name=levenshtein --field 0.5*born=days --field x,y=manhattan";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"-r inf", "-r inf --plan fields"})
  void anEmptyFieldAddsItsWeightTimesTheDistance(String limit) {
    Run run = Run.line(PEOPLE, "join - --if-missing 3,4,5 " + limit + FIELDS);
    assertThat(run.column("left_id")).containsExactly("0", "1");
    assertThat(run.column("distance")).containsExactly("8", "5");
    assertThat(run.err()).contains("1 record has an empty cell").doesNotContain("--if-missing");
  }

  @Test
  void resultsEndWithEachFieldsOwnDistance() {
    String fields = " --if-missing 3" + FIELDS + " --field name=exact";
    assertThat(Run.line(PEOPLE, "join - -r inf" + fields).out().lines())
        .containsExactly(
            "left_id\tright_id\tdistance\tdistance_name\tdistance_born\tdistance_x_y\tdistance_name_2",
            "0\t2\t6.5\t1\t\t\t1",
            "1\t2\t8\t\t2\t1\t");
    assertThat(Run.line(PEOPLE, "cluster - -r 7" + fields).column("distance_name"))
        .containsExactly("", "", "1", "");
  }

  @Test
  void aSavedIndexMeasuresFieldsByItsOwnWeights() {
    Path index = folder.resolve("people");
    assertThat(Run.line(PEOPLE, "index build - -o {} --field name=tfidf", index).status()).isZero();
    Run run = Run.line("", "search {} -k 2 --query Annie", index);
    assertThat(run.column("distance_name")).hasSize(2).isEqualTo(run.column("distance"));
  }

  @Test
  void recordsWithNoFieldInCommonAreNotAmongTheNearest() {
    Run run = Run.line(PEOPLE, "join - -k 3 --if-missing 1" + FIELDS);
    assertThat(run.column("right_id")).containsExactly("2", "2", "0", "1");
  }

  @Test
  void theCountOfRecordsThatAreRuledOutNamesTheOption() {
    assertThat(Run.line(PEOPLE, "join - -r 1" + FIELDS).err())
        .contains("3 records have an empty cell", "--if-missing");
    assertThat(Run.line(PEOPLE, "join - -r 9 --if-missing inf,1,1" + FIELDS).column("left_id"))
        .containsExactly("0");
  }

  @Test
  void aSavedIndexRemembersTheDistances() {
    Path index = folder.resolve("people");
    Run built = Run.line(PEOPLE, "index build - -o {} --if-missing 3,4,5" + FIELDS, index);
    assertThat(built.status()).as(built.err()).isZero();
    assertThat(Run.line("", "search {} -k 3 --query ,1990-01-03,1,1", index).column("distance"))
        .containsExactly("4", "4");
    assertThat(Run.line("", "join {} -r inf", index).column("distance")).containsExactly("8", "5");
    Run.line("", "join {} -r 1 --if-missing 1", index).assertFailed(2, "another --if-missing");
  }

  @Test
  void wrongNumbersAreRefused() {
    Run.line(PEOPLE, "join - -r 1 --if-missing 1,2" + FIELDS).assertFailed(2, "not 2 for 3");
    Run.line(PEOPLE, "join - -r 1 --if-missing=-1" + FIELDS).assertFailed(2, "at least 0");
    Run.line(PEOPLE, "join - -r 1 --if-missing 1 --column name").assertFailed(2, "needs --field");
  }

  @ParameterizedTest
  @CsvSource({
    "03/04/2021, day or the month may come first",
    "25.12.2021, year last",
    "3/4/21, two digits",
    "44562, is a number",
    "2021-02-29, leap year",
    "2021-04, no day",
    "soon, not an ISO date"
  })
  void aBadDateIsNamedWithItsCause(String date, String cause) {
    Run run =
        Run.line(
            "id,day\n1,2021-01-01\n2," + date + "\n", "join - -r 1 --column day --metric days");
    assertThat(run.status()).isNotZero();
    assertThat(run.err()).contains(date, cause, "line 3");
  }
}
