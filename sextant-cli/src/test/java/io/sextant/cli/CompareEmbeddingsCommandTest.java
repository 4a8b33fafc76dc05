package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.embed.Method;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CompareEmbeddingsCommandTest {
  private static Run compare(String data, Object... args) {
    return Run.of(
        data, Stream.concat(Stream.of("compare", "embeddings", "-"), Stream.of(args)).toArray());
  }

  /** Two far groups in the plane, each row with its group first. */
  private static String groups() {
    Random random = new Random(0);
    return IntStream.range(0, 100)
        .mapToObj(i -> i % 2 + "," + (i % 2 * 9 + random.nextDouble()) + "," + random.nextDouble())
        .collect(Collectors.joining("\n"));
  }

  @Test
  void givesARowForEachMethodThatSuitsTheMetric() {
    Run run = compare(groups(), "--class", 1, "--dimensions", 2);
    assertThat(run.column("method"))
        .containsExactlyElementsOf(Arrays.stream(Method.values()).map(Method::toString).toList());
    int pca = run.column("method").indexOf("pca");
    assertThat(Double.parseDouble(run.column("stress").get(pca))).isLessThan(1e-9);
    assertThat(run.column("nearest_recall").get(pca)).isEqualTo("1");
    assertThat(run.column("cluster_preservation").get(pca)).isEqualTo("1");
    assertThat(run.column("contractive").get(pca)).isEqualTo("yes");

    Run matrix = compare("0 3 4\n3 0 5\n4 5 0\n", "--metric", "precomputed");
    assertThat(matrix.column("method"))
        .containsExactlyInAnyOrder("sparsemap", "fastmap", "metricmap", "landmark-mds");
    assertThat(matrix.column("contractive")).containsOnly("no");
  }

  @Test
  void takesListsOfMethodsAndDimensions() {
    Run run = compare(groups(), "--method", "pivots,lipschitz", "--dimensions", "1,3");
    assertThat(run.column("method")).containsExactly("pivots", "pivots", "lipschitz", "lipschitz");
    assertThat(run.column("dimensions")).containsExactly("1", "3", "1", "3");
    assertThat(run.column("range_recall")).containsOnly("1");
  }

  @Test
  void refusesWhatItCannotCompare() {
    compare("one\n").assertFailed(1, "only one object");
    compare("ab\ncd\nefg\n", "--metric", "hamming").assertFailed(1, "line 3");
    compare("ab\ncd\n", "--method", "pca").assertFailed(2, "Euclidean");
    compare("ab\ncd\n", "-k", 0).assertFailed(2, "k must be");
  }
}
