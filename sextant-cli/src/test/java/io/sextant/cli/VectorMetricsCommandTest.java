package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VectorMetricsCommandTest {
  private static final String TABLE = "x,y,z\n1,20,3\n2,10,5\n4,50,4\n7,30,1\n3,80,9\n5,40,2\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"--metric=mahalanobis", "--field=1-3=mahalanobis"})
  void mahalanobisIsEstimatedFromTheData(String metric) throws IOException {
    Run run = run("search", TABLE, metric, "--query=1,20,3", "-k6");
    int place = run.column("match_id").indexOf("4");
    assertThat(Double.parseDouble(run.column("distance").get(place)))
        .isCloseTo(3.1122199189248114, within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--metric=mahalanobis", "--field=1-3=mahalanobis"})
  void aModelKeepsTheCovarianceThatItWasFittedWith(String metric) throws IOException {
    Path model = folder.resolve("model");
    List<String> fitted =
        run("embed", TABLE, metric, "--method=pivots", "--dimensions=2", "--save-model=" + model)
            .column("x1");
    assertThat(run("embed", "x,y,z\n4,50,4\n", "--model=" + model).column("x1"))
        .containsExactly(fitted.get(2));
  }

  @Test
  void tooFewRowsHaveNoCovariance() throws IOException {
    run("search", "x,y\n1,2\n3,5\n", "--metric=mahalanobis", "--query=1,2", "-k1")
        .assertFailed(1, "data.csv", "more vectors");
  }

  @Test
  void swappedCoordinatesAreNamedWithTheirLine() throws IOException {
    run("search", "a,b\n2.3,48.8\n139.7,35.7\n", "--metric=haversine", "--query=0,0", "-k1")
        .assertFailed(1, "3", "latitude 139.7", "swapped");
  }

  @Test
  void cosineHasASimilarity() throws IOException {
    Run run =
        run("search", "x,y\n4,3\n0,1\n", "--metric=cosine", "--query=3,4", "--min-similarity=0.96");
    assertThat(run.column("similarity")).containsExactly("0.96");
  }

  private Run run(String command, String table, String... options) throws IOException {
    Path data = Files.writeString(folder.resolve("data.csv"), table);
    return Run.of("", Stream.concat(Stream.of(command, data), Stream.of(options)).toArray());
  }
}
