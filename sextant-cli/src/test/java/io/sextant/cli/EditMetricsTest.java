package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kin of Levenshtein distance on the command line. */
class EditMetricsTest {
  private static Run search(String data, String options) {
    return Run.of(data, (Object[]) ("search - " + options).split(" "));
  }

  @ParameterizedTest
  @CsvSource({"damerau, 2", "osa, 3", "indel, 3", "weighted-edit, 12", "weighted-edit:gap=1, 3"})
  void eachIsKnownByName(String metric, String distance) {
    assertThat(search("ADC\n", "--query CA -k 1 --metric " + metric).column("distance"))
        .containsExactly(distance);
  }

  @ParameterizedTest
  @CsvSource({
    "normalized-levenshtein, abcdefghij, abcdefghiX, 0.1, 0.9",
    "jaro-winkler, DWAYNE, DUANE, 0.16, 0.84"
  })
  void aRatioMeetsItsOwnThreshold(
      String metric, String item, String query, String radius, String similarity) {
    for (String limit : new String[] {"-r " + radius, "--min-similarity " + similarity}) {
      Run run = search(item + "\nzzz\n", "--metric " + metric + " --query " + query + " " + limit);
      assertThat(run.column("distance")).containsExactly(radius);
      assertThat(run.column("similarity")).containsExactly(similarity);
    }
  }

  @Test
  void weightedEditsTakeAMatrixFile(@TempDir Path folder) throws IOException {
    Path matrix = Files.writeString(folder.resolve("costs.txt"), "  A C\nA 0 1.5\nC 1.5 0\n");
    Run run =
        Run.of(
            "AAC\nCCCC\n",
            "search",
            "-",
            "--query=AAA",
            "-k2",
            "--metric=weighted-edit:gap=2",
            "--matrix",
            matrix);
    assertThat(run.column("distance")).containsExactly("1.5", "6.5");
  }

  @Test
  void aLetterThatTheMatrixLacksIsNamed() {
    search("CASS\nCA*S\n", "--query CASS -k 1 --metric weighted-edit")
        .assertFailed(1, "'*'", "line 2");
  }
}
