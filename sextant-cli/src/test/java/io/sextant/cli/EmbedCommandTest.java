package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sextant.embed.FastMap;
import io.sextant.embed.Fit;
import io.sextant.embed.Method;
import io.sextant.embed.Models;
import io.sextant.io.DataReader;
import io.sextant.metric.Codec;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EmbedCommandTest {
  private static final Path WORDS = Run.ROOT.resolve("samples/words.txt");
  private static final Path FIRMS = Run.ROOT.resolve("samples/firms.csv");
  private static final Path OWN = Run.ROOT.resolve("samples/SortedLetters.java");

  @TempDir Path folder;

  private static Run embed(Object... args) {
    return Run.of("", Stream.concat(Stream.of("embed"), Stream.of(args)).toArray());
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Path model() {
    return folder.resolve("saved.model");
  }

  private static double[][] points(Run run, int dimensions) {
    double[][] points = new double[run.column("id").size()][dimensions];
    for (int axis = 0; axis < dimensions; axis++) {
      List<String> column = run.column("x" + (axis + 1));
      for (int row = 0; row < points.length; row++) {
        points[row][axis] = Double.parseDouble(column.get(row));
      }
    }
    return points;
  }

  @ParameterizedTest
  @EnumSource
  void printsWhatTheLibraryGivesAndItsModelRepeatsIt(Method method) throws IOException {
    Random random = new Random(1);
    List<double[]> vectors = Stream.generate(() -> random.doubles(5).toArray()).limit(60).toList();
    Path data =
        Files.write(
            folder.resolve("v.txt"),
            vectors.stream().map(v -> Arrays.toString(v).replaceAll("[\\[\\],]", "")).toList());
    Run run =
        embed(data, "--method", method, "--dimensions", 3, "--seed", 7, "--save-model", model());
    assertThat(points(run, 3))
        .isDeepEqualTo(
            method.fit(vectors, Metrics.euclidean(), Fit.to(3).withSeed(7)).transformAll(vectors));
    assertThat(embed(data, "--model", model(), "--threads", 1)).isEqualTo(run);
  }

  @ParameterizedTest
  @CsvSource({
    "lipschitz, --norm, 2",
    "lipschitz, --largest-set, 2",
    "sparsemap, --candidate-sets, 9",
    "sparsemap, --measured, 1",
    "sparsemap-contractive, --norm, 1",
    "fastmap, --variant, pseudo-euclidean",
    "fastmap, --rounds, 1",
    "fastmap, --axis-ratio, 1",
    "metricmap, --reference-sample, equal",
    "metricmap, --negative-axes, truncated",
    "pivots, --pivot-selection, random"
  })
  void eachOptionReachesItsMethodAndNoOther(String method, String option, String value)
      throws IOException {
    Random random = new Random(2);
    Path data =
        Files.write(
            folder.resolve("w.txt"),
            Stream.generate(
                    () -> "w" + Integer.toString(random.nextInt(1 << random.nextInt(8, 24)), 4))
                .limit(200)
                .toList());
    assertThat(points(embed(data, "--method", method, "--dimensions", 16, option, value), 16))
        .isNotEqualTo(points(embed(data, "--method", method, "--dimensions", 16), 16));
    embed(data, "--method", "pca", option, value).assertFailed(2, option, method);
  }

  @Test
  void everyRecordGetsARowWithEveryColumn() throws IOException {
    Path data = file("t.csv", "id,name,x1\n007,a,=1\n008,,b\n009,aaa,c\n");
    Run run =
        embed(data, "--column", "name", "--id", "id", "--keep", "x1", "--output-format", "csv");
    assertThat(run.out().lines())
        .hasSize(4)
        .startsWith("id,x1,x2,text,kept_x1")
        .contains("008,,,,b");
    assertThat(run.out()).contains(",0,a,'=1");
    assertThat(run.err()).contains("1 record has an empty cell", "found 1 of the 2 axes");

    Path npy = folder.resolve("out.npy");
    assertThat(embed(data, "--column", "name", "-o", npy, "--quiet")).isEqualTo(new Run(0, "", ""));
    List<double[]> rows = new DataReader().read(npy, VectorType.DOUBLES).objects();
    assertThat(rows).hasSize(3);
    assertThat(rows.get(1)).containsExactly(Double.NaN, Double.NaN);
    assertThat(Math.abs(rows.get(0)[0] - rows.get(2)[0])).isEqualTo(2);
  }

  @Test
  void recoversPointsFromTheirMatrixAndPlacesANewOne() throws IOException {
    Path matrix = file("m.csv", ",a,b,c\na,0,3,4\nb,3,0,5\nc,4,5,0\n");
    Path stats = folder.resolve("stats.json");
    double[][] points =
        points(
            embed(matrix, "--metric", "precomputed", "--save-model", model(), "--stats", stats), 2);
    Run corner = embed(file("new.csv", ",a,b,c\nd,5,4,3\n"), "--model", model());
    assertThat(corner.column("id")).containsExactly("d");
    double[] placed = points(corner, 2)[0];
    assertThat(
            Arrays.stream(points)
                .mapToDouble(p -> Math.hypot(p[0] - placed[0], p[1] - placed[1]))
                .toArray())
        .containsExactly(new double[] {5, 4, 3}, within(1e-12));
    assertThat(stats)
        .content()
        .contains("\"contractive\": false", "\"objects\": 3", "fit_distance_calls");

    embed(file("new.csv", ",c,b,a\nd,3,4,5\n"), "--model", model()).assertFailed(1, "order");
    embed(file("new.txt", "5 4\n"), "--model", model()).assertFailed(1, "line 1", "2 distances");
    embed(matrix, "--metric", "precomputed", "--method", "lipschitz").assertFailed(2, "triangle");
    embed(file("half.txt", "0 3 4\n0 0 5\n0 0 0\n"), "--metric", "precomputed")
        .assertFailed(1, "half.txt", "symmetric");
  }

  @Test
  void aModelRemembersColumnsAndNewDataMayLackTheLabels() throws IOException {
    Run fitted = embed(FIRMS, "--id", "id", "--keep", "name,city", "--save-model", model());
    assertThat(embed(FIRMS, "--model", model())).isEqualTo(fitted);
    for (String plain : List.of("12,1.5\n14,1.75\n", "staff,revenue\n12,1.5\n14,1.75\n")) {
      assertThat(embed(file("new.csv", plain), "--model", model()).column("x1"))
          .isEqualTo(fitted.column("x1").subList(0, 2));
    }
    embed(FIRMS, "--model", model(), "--keep", "name,city,town").assertFailed(1, "lacks a column");
  }

  @Test
  void aModelRemembersFieldsFragmentsAndCosts() throws IOException {
    Run sum =
        embed(
            FIRMS,
            "--field",
            "name=levenshtein",
            "--field",
            "0.5*4-5=erp:gap=1",
            "--save-model",
            model());
    assertThat(sum.column("id")).hasSize(6);
    assertThat(embed(FIRMS, "--model", model())).isEqualTo(sum);

    Path costs = file("costs.txt", "A C\nA 0 0.25\nC 0.25 0\n");
    Path genes = file("g.fasta", ">g\nAACCACA\n");
    Run windows = embed(genes, "--matrix", costs, "--fragments", 4, "--save-model", model());
    Files.delete(costs);
    assertThat(embed(genes, "--model", model())).isEqualTo(windows);
    assertThat(embed(file("g.txt", "aaccaca\n"), "--model", model()).column("x1"))
        .isEqualTo(windows.column("x1"));
  }

  @Test
  void aModelOfBytesPlacesFractions() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(10).order(ByteOrder.LITTLE_ENDIAN);
    bytes.putInt(1).put((byte) 0).putInt(1).put((byte) 200);
    embed(
        Files.write(folder.resolve("v.bvecs"), bytes.array()),
        "--dimensions",
        1,
        "--save-model",
        model());
    double[][] points = points(embed(file("new.txt", "0\n0.5\n"), "--model", model()), 1);
    assertThat(Math.abs(points[0][0] - points[1][0])).isCloseTo(0.5, within(1e-9));
  }

  @Test
  void aModelNeverNamesCodeToRun() throws IOException {
    Run fitted = embed(WORDS, "--metric", OWN, "--save-model", model());
    assertThat(fitted.column("text")).hasSize(10);
    embed(WORDS, "--model", model()).assertFailed(2, "give it again", "--metric");
    assertThat(embed(WORDS, "--model", model(), "--metric", OWN)).isEqualTo(fitted);
    embed(WORDS, "--model", model(), "--metric", "levenshtein").assertFailed(2, "another metric");

    for (Map.Entry<String, String> code :
        Map.of("metric.0", OWN.toString(), "field.0", "1=" + OWN).entrySet()) {
      Models.save(
          model(),
          FastMap.fit(List.of("a", "b"), Metrics.levenshtein(), 1),
          Codec.text(),
          Map.of(
              "type",
              "text",
              "method",
              "fastmap",
              "dimensions",
              "1",
              code.getKey(),
              code.getValue()));
      embed(WORDS, "--model", model())
          .assertFailed(2, "give it again", "--" + code.getKey().replace(".0", ""));
    }
  }

  @Test
  void refusesModelsThatItCannotUse() throws IOException {
    embed(WORDS, "--model", model()).assertFailed(1, "saved.model: no such file");
    embed(WORDS, "--model", FIRMS).assertFailed(1, "firms.csv");
    embed(WORDS, "--save-model", model());
    embed(WORDS, "--model", model(), "--dimensions", 3).assertFailed(2, "in 2 dimensions");
    byte[] bytes = Files.readAllBytes(model());
    Files.write(model(), Arrays.copyOf(bytes, bytes.length - 1));
    embed(WORDS, "--model", model()).assertFailed(1, "corrupt");
    Models.save(model(), FastMap.fit(List.of("a", "b"), Metrics.levenshtein(), 1), Codec.text());
    embed(WORDS, "--model", model()).assertFailed(1, "load it in Java");
  }

  @Test
  void noOutputReplacesAnInputOrAnother() throws IOException {
    Path data = Files.copy(WORDS, folder.resolve("w.txt"));
    Path code = Files.copy(OWN, folder.resolve("SortedLetters.java"));
    embed(data, "--save-model", model());
    for (String option : List.of("--output", "--stats", "--report", "--save-model")) {
      embed(data, option, data).assertFailed(2, option, "would replace");
    }
    embed(data, "--metric", code, "--report", code).assertFailed(2, "would replace");
    embed(data, "--model", model(), "-o", model()).assertFailed(2, "would replace");
    embed(data, "--save-model", model(), "--report", model()).assertFailed(2, "different files");
    assertThat(data).hasSameBinaryContentAs(WORDS);
  }

  @Test
  void refusesWrongCallsAndBadData() throws IOException {
    embed(WORDS, "--method", "tsne").assertFailed(2, "fastmap");
    embed(WORDS, "--method", "pca").assertFailed(2, "Euclidean");
    embed(WORDS, "--dimensions", 0).assertFailed(2, "dimensions");
    embed(WORDS, "--variant", "new").assertFailed(2, "pseudo-euclidean");
    embed(file("empty.txt", "")).assertFailed(1, "no objects");
    embed(file("uneven.txt", "abc\n\nab\n"), "--metric", "hamming").assertFailed(1, "line 3");
    Run.of("", "search", WORDS, WORDS, "-k", 1, "--output-format", "npy").assertFailed(2, "npy");
  }

  @Test
  void aModelKeepsIgnoreCase() throws IOException {
    Run fitted =
        embed(file("a.txt", "Cork\nCORK\nDublin\n"), "--ignore-case", "--save-model", model());
    assertThat(fitted.column("text")).containsExactly("Cork", "CORK", "Dublin");
    assertThat(points(fitted, 2)[1]).isEqualTo(points(fitted, 2)[0]);
    Run applied = embed(file("b.txt", "cORK\n"), "--model", model());
    assertThat(points(applied, 2)[0]).isEqualTo(points(fitted, 2)[0]);
    assertThat(embed(WORDS, "--save-model", model()).status()).isZero();
    embed(WORDS, "--model", model(), "--ignore-case").assertFailed(2, "made without --ignore-case");
  }

  @Test
  void statisticsHaveTheFiguresOfASearchAsNull() {
    Path stats = folder.resolve("stats.json");
    assertThat(embed(WORDS, "--limit", 5, "--stats", stats).status()).isZero();
    assertThat(stats)
        .content()
        .containsOnlyOnce("\"objects\"")
        .contains("\"objects\": 5", "\"hits\": null");
  }
}
