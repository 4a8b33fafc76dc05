package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PreferOptionTest {
  private static final String CLUSTER = "cluster - --input-format tsv --column name -r 1 --prefer ";

  private static String table(String cells) {
    return Arrays.stream(cells.split(";", -1))
        .map(cell -> "same\t" + cell + "\n")
        .collect(Collectors.joining("", "name\tx\n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ;9;10;-2;1e1;NA                                        | 2 | 3
          9007199254740992;9007199254740993                      | 1 | 0
          1,5;1,25;10                                            | 2 | 1
          2024-03-01;;2024-03-01 01:00+02:00;2024-03-01T00:00:01 | 3 | 2
          b;Zoe;Émile;apple                                      | 1 | 3
          v9;v10;v1.2                                            | 1 | 2
          1.9.0;1.10.0                                           | 1 | 0
          """)
  void ordersNumbersDatesAndTextWithEmptyCellsLast(String cells, String greatest, String least) {
    assertThat(Run.line(table(cells), CLUSTER + "max:x").column("representative"))
        .containsOnly(greatest);
    assertThat(Run.line(table(cells), CLUSTER + "min:x").column("representative"))
        .containsOnly(least);
  }

  @ParameterizedTest
  @ValueSource(strings = {"9;soon;10", "950;1,200", "5;$7", "2024-01-01;03/04/2024"})
  void refusesACellWhosePlaceWouldBeAGuess(String cells) {
    Run.line(table(cells), CLUSTER + "max:x").assertFailed(1, "line 3", "--prefer cannot order it");
  }

  @Test
  void leadersAreVisitedInTheOrderOfPreference() {
    String chain = "name\tx\naaa\t1\naab\t2\nabb\t1\n";
    Run run = Run.line(chain, CLUSTER + "max:x --no-text");
    assertThat(run.out())
        .isEqualTo(
            "id\tcluster\trepresentative\tdistance\tsize\n0\t0\t1\t1\t3\n1\t0\t1\t0\t3\n2\t0\t1\t1\t3\n");
    assertThat(Run.line(chain, CLUSTER + "min:x").column("representative"))
        .containsExactly("0", "0", "2");
  }

  @Test
  void completeCountsTheCellsOfAllColumns() {
    String dedupe = "dedupe - --column name -r 0 --prefer complete";
    assertThat(Run.line("name,a,b\nx,NULL,1\nx,2,3\nx,4,5\n", dedupe).out())
        .isEqualTo("name,a,b\nx,2,3\n");
    String late = "{\"name\":\"x\",\"b\":{\"c\":1,\"d\":[2]}}\n";
    assertThat(Run.line("{\"name\":\"x\",\"a\":1,\"e\":null}\n".repeat(200) + late, dedupe).out())
        .isEqualTo(late);
  }

  @Test
  void theSizeInAFastaHeaderIsAColumn() {
    String reads = ">a;size=9\nACGT\n>b\nACGA\n>c;size=10;\nACGC\n";
    assertThat(Run.line(reads, "dedupe - -r 1 --prefer max:size").out())
        .isEqualTo(">c;size=10;\nACGC\n");
    assertThat(Run.line(reads, "cluster - -r 1 --keep size").column("kept_size"))
        .containsExactly("9", "", "10");
    Run.line(reads, "dedupe - -r 1 --prefer max:length").assertFailed(1, "but size");
    Run.line(reads, "dedupe - -r 1 --prefer complete").assertFailed(1, "no columns");
    Run.line(reads, "dedupe - -r 1 --prefer size").assertFailed(2, "max:COLUMN");
  }
}
