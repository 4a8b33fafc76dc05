package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hashes, fingerprints, sets and similarities on the command line. */
class SimilaritySearchTest {
  private static final String FPS = "#FPS1\nff03\tten\n0000\tnone\n0100\tone\n";

  private static Run search(String data, String options) {
    return Run.of(data, (Object[]) ("search - " + options).split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"scan", "overlap", "pivots"})
  void aHitAtTheThresholdIsFound(String plan) {
    for (String limit : new String[] {"--min-similarity 0.7", "-r 0.3"}) {
      assertThat(search(FPS, "--query 7f00 --plan " + plan + " " + limit).out())
          .isEqualTo("query_id\tmatch_id\trank\tdistance\tsimilarity\n0\tten\t1\t0.3\t0.7\n");
    }
  }

  @Test
  void nineLettersOfTenMeetTheirThreshold() {
    String options = "--metric normalized-levenshtein --query abcdefghiX --min-similarity ";
    assertThat(search("abcdefghij\n", options + "0.9").column("similarity")).containsExactly("0.9");
    assertThat(search("abcdefghij\n", options + "0.9000000000000001").column("match")).isEmpty();
  }

  @Test
  void emptyFingerprintsAreEqual() {
    Run run = search(FPS, "--query 0000 -k 3");
    assertThat(run.column("match_id")).containsExactly("none", "ten", "one");
    assertThat(run.column("distance")).containsExactly("0", "1", "1");
  }

  @Test
  void hexIsComparedBitByBit() {
    String table = "id,hash\n007,8000000000000000\n";
    String options = "--as hex --column hash --id id -k 1 --query ";
    assertThat(search(table, options + "00000000000000ff").out())
        .isEqualTo("query_id\tmatch_id\trank\tdistance\n0\t007\t1\t9\n");
    search(table, options + "ff").assertFailed(1, "8 bits where others have 64");
    search(table, options + "ff --metric osa").assertFailed(2, "does not measure bit strings");
  }

  @Test
  void jaccardTakesWordsOrPaddedGrams() {
    String options = "--query night -k 1 --metric jaccard";
    assertThat(search("good night night\n", options).column("similarity")).containsExactly("0.5");
    // Of #n ni ig gh ht t# and #n na ac ch ht t#, three of nine are shared.
    assertThat(search("nacht\n", options + ":q=2").column("similarity"))
        .containsExactly(Double.toString(3.0 / 9));
    search("a\n", options + ":q=1.5").assertFailed(2, "whole number");
  }

  @Test
  void wrongThresholdsAreRefused() {
    search("cat\n", "--query cat --min-similarity 0.5").assertFailed(2, "no similarity");
    search(FPS, "--query 7f00 --min-similarity 70").assertFailed(2, "from -1 to 1");
    search(FPS, "--query 7f00 --min-similarity 0.7 -r 1").assertFailed(2, "not both");
  }

  @Test
  void aModelKeepsItsFingerprints(@TempDir Path folder) throws IOException {
    Path model = folder.resolve("a.model");
    Run fitted =
        Run.of(FPS, "embed", "-", "--method=fastmap", "--dimensions=2", "--save-model", model);
    Path bare = Files.writeString(folder.resolve("new.txt"), "ff03\n0000\n0100\n");
    assertThat(Run.of("", "embed", bare, "--model", model).column("x1"))
        .isEqualTo(fitted.column("x1"));
  }
}
