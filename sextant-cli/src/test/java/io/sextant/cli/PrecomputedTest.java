package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.io.internal.format.vector.NpyWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the matrices here, a slash ends a line. */
class PrecomputedTest {
  private static final String LABELLED = ",a,b,c/a,0,1,9/b,1,0,2.5/c,9,2.5,0";

  @TempDir Path folder;

  private Path file(String name, String rows) throws IOException {
    return Files.writeString(folder.resolve(name), rows.replace('/', '\n') + "\n");
  }

  private static Run search(Object... args) {
    Stream<Object> start = Stream.of("search", "--metric", "precomputed", "-k", 3);
    return Run.of("", Stream.concat(start, Stream.of(args)).toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          m.txt | 0 1 9/1 0 2.5/9 2.5 0                          | 0 1 2
          m.csv | 0,1,9/1,0,2.5/9,2.5,0                          | 0 1 2
          m.csv | a,b,c/0,1,9/1,0,2.5/9,2.5,0                    | 0 1 2
          m.csv | ,a,b,c/a,0,1,9/b,1,0,2.5/c,9,2.5,0             | a b c
          m.txt | town,a,b,c/a,0,1,9/b,1,0,2.5/c,9,2.5,0         | a b c
          m.csv | a,0,1,9/b,1,0,2.5/c,9,2.5,0                    | a b c
          m.csv | ,0,1,2/0,0,1,9/1,1,0,2.5/2,9,2.5,0             | 0 1 2
          m.csv | site,07,8,9/07,0,1,9/8,1,0,2.5/9,9,2.5,0       | 07 8 9
          m.csv | Miles;;;//;a;b;c/a;0;1;9/b;1;0;2,5/c;9;2,5;0   | a b c
          m.csv | a,b,c/a,0,1,9/b,1,0,2.5/c,9,2.5,0              | a b c
          m.txt | 5 6 7/5 0 1 9/6 1 0 2.5/7 9 2.5 0              | 5 6 7
          m.phy | 3/a  0 1 9/b  1 0 2.5/c  9 2.5 0               | a b c
          """)
  void readsEveryLayout(String name, String rows, String ids) throws IOException {
    Path matrix = file(name, rows);
    Run run = search(matrix, matrix);
    assertThat(run.column("distance"))
        .containsExactly("0", "1", "9", "0", "1", "2.5", "0", "2.5", "9");
    assertThat(run.column("match_id").subList(0, 3)).containsExactly(ids.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0,1,9/1,0/9,2,0                   | line 2: the row has 2 cells
          0,1,9/1,0,-2/9,2,0                | line 2: the record has -2.0
          0,1,9/1,0,2/9,NaN,0               | line 3: 'NaN'
          0,NA,9/1,0,2/9,2,0                | line 1: 'NA'
          ,1.5,9/1.5,0,2/9,2,0              | line 1: the empty cell
          NA,4,4/4,0,2/4,2,0                | line 1: 'NA'
          0,1,9/1,0,/9,2,0                  | line 2: the empty cell
          0,1,9,4/1,0,2,4                   | must be square, but this has 2 rows of 4
          7,8,9/0,1,9/1,0,2/9,2,0           | pass --header
          7,0,1,9/8,1,0,2/9,9,2,0           | pass --id 1
          1,0.2,0/0.2,1,0.5/0,0.5,1         | similarities
          ,a,b,c/a,0,1,9/b,,,/c,9,2,0       | line 3: the row has a label but no distances
          ,a,c,b/a,0,9,1/b,1,0,0/c,9,0,2    | not in the order
          """)
  void refusesWhatIsNoDistanceMatrix(String rows, String message) throws IOException {
    search(file("m.csv", rows), "--query", "1 2 3").assertFailed(1, "m.csv", message);
  }

  @Test
  void queriesAreRowsOfDistances() throws IOException {
    Path matrix = file("m.csv", LABELLED);
    assertThat(search(matrix, "--query", "5 7 0.5").column("match_id"))
        .containsExactly("c", "a", "b");
    Run labelled = search(matrix, file("q.csv", ",a,b,c/new,5,7,0.5"));
    assertThat(labelled.column("query_id")).containsOnly("new");
    assertThat(labelled.column("distance")).containsExactly("0.5", "5", "7");
    assertThat(search(matrix, "--query", "5 7 0.5", "--limit", 2).column("match_id"))
        .containsExactly("a", "b");

    search(matrix, file("q.csv", ",c,b,a/new,5,7,0.5")).assertFailed(1, "q.csv", "order");
    search(matrix, file("q.txt", "5 7")).assertFailed(1, "q.txt, line 1", "has 2 distances");
    search(matrix, "--query", "5 -7 1").assertFailed(1, "--query", "negative");
  }

  @Test
  void isNeverPrunedAsAMetric() throws IOException {
    search(file("m.csv", LABELLED), "--query", "1 2 3", "--plan", "pivots")
        .assertFailed(2, "triangle inequality");
  }

  @Test
  void readsNpy() throws IOException {
    double[][] matrix = {{0, 4}, {3, 0}};
    Path npy = folder.resolve("m.npy");
    try (OutputStream out = Files.newOutputStream(npy)) {
      NpyWriter.write(out, 2, 2, row -> matrix[row]);
    }
    assertThat(search(npy, npy).column("distance")).containsExactly("0", "4", "0", "3");

    matrix[1][0] = Double.NaN;
    try (OutputStream out = Files.newOutputStream(npy)) {
      NpyWriter.write(out, 2, 2, row -> matrix[row]);
    }
    search(npy, npy).assertFailed(1, "row 1", "NaN");
  }
}
