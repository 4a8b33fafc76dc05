package io.sextant.cluster;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.Guides;
import io.sextant.Hit;
import io.sextant.Index;
import io.sextant.Search;
import io.sextant.duel.Guarded;
import io.sextant.duel.Spaces;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.run.Execution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Worked cases, among them the examples of docs/clusters.md. */
class ClustersTest {
  private static final List<String> CHAIN = List.of("AAAA", "AAAT", "AATT", "ATTT");
  private static final List<Function<Clustering<?>, Clusters>> RULES =
      List.of(
          Clustering::leader,
          Clustering::components,
          Clustering::butina,
          Clustering::directional,
          clustering -> clustering.dbscan(3));

  @Test
  void examplesOfTheGuide() throws IOException {
    Guides.assertExamplesStandIn("clusters.md", getClass());

    List<String> reads = List.of("AAAA", "AAAT", "AATT", "ATTT");
    Clusters groups = Clusters.leader(Index.of(reads, Metrics.levenshtein()), 1);
    long leader = groups.representative(3); // 2
    List<String> deduped = groups.kept(reads); // AAAA, AATT
    assertThat(leader).isEqualTo(2);
    assertThat(deduped).containsExactly("AAAA", "AATT");

    Clustering<String> close = Clustering.of(reads, Metrics.levenshtein(), Search.within(1));
    long chained = close.components().count(); // 1
    long byGene = close.same(List.of("V1", "V1", "V2", "V3")).components().count(); // 3
    long[] molecules = close.directional(new long[] {90, 2, 1, 40}).representatives(); // 0, 3
    double[] quality = {1, 1, 9, 1};
    long best = close.preferring(quality).components().representative(0); // 2
    assertThat(best).isEqualTo(2);
    assertThat(chained).isEqualTo(1);
    assertThat(byGene).isEqualTo(3);
    assertThat(molecules).containsExactly(0, 3);

    List<String> names = List.of("Anna", "Anne", "Ann", "Robert", "Roberta", "Rupert", "Xiaoling");
    Clusters dense = Clustering.of(names, Metrics.levenshtein()).hdbscan(3, 2);
    boolean alone = dense.isNoise(6); // true
    List<Hit<String>> diverse =
        Diverse.pick(names, Metrics.levenshtein(), 3); // Anna, Xiaoling, Robert
    assertThat(alone).isTrue();
    assertThat(dense.representatives()).containsExactly(0, 3, 6);
    assertThat(diverse.stream().map(Hit::id)).containsExactly(0L, 6L, 3L);
  }

  /** Under a built-in metric, large components search indexes of their own. */
  @Test
  void hdbscanOfLargeGroupsIsTheSameUnderABlackBox() {
    Random random = new Random(1);
    List<double[]> points =
        Stream.generate(() ->
                new double[] {
                  random.nextInt(3) * 9 + random.nextGaussian(),
                  random.nextInt(2) * 14 + random.nextGaussian()
                })
            .limit(12_000)
            .toList();
    Metric<double[]> builtIn = Metrics.euclidean();
    Clusters own = Clustering.of(points, builtIn).hdbscan(40, 5);
    Clusters boxed =
        Clustering.of(points, Metric.<double[]>of((a, b) -> builtIn.distance(a, b))).hdbscan(40, 5);
    assertThat(IntStream.range(0, points.size()).mapToLong(own::representative).toArray())
        .isEqualTo(IntStream.range(0, points.size()).mapToLong(boxed::representative).toArray());
  }

  @Test
  void leaderDoesNotChainOnAnyNumberOfThreads() {
    for (int threads : new int[] {1, 16}) {
      Clustering<String> chain = edits(CHAIN).using(Execution.defaults().withThreads(threads));
      assertThat(chain.leader().members()).isDeepEqualTo(new long[][] {{0, 1}, {2, 3}});
      assertThat(chain.components().members()).isDeepEqualTo(new long[][] {{0, 1, 2, 3}});
    }
  }

  @Test
  void dbscanTellsCoresFromBordersAndNoise() {
    Clusters found = edits(List.of("AAAA", "AAAT", "AATT", "CCCC")).dbscan(3);
    assertThat(LongStream.range(0, 4).filter(found::isCore)).containsExactly(1L);
    assertThat(LongStream.range(0, 4).filter(found::isNoise)).containsExactly(3L);
    assertThat(found.representatives()).containsExactly(1, 3);
  }

  @Test
  void dbscanCountsASparseRowInFullWhenADenseOneStoppedEarly() {
    // The last two points are cores only if all 1,000 of the cloud are counted.
    List<double[]> points =
        IntStream.range(0, 3002)
            .mapToObj(
                i -> new double[] {i < 2000 ? -0.9 + i / 1e5 : i < 3000 ? i / 1e5 : 1 + i / 1e6})
            .toList();
    Clusters found =
        Clustering.of(points, Spaces.EUCLIDEAN.metric(), Search.within(1)).dbscan(1002);
    assertThat(LongStream.range(0, points.size()).filter(found::isCore)).hasSize(points.size());
  }

  @Test
  void aRoundOfLeaderThatRunsIntoADenseCloudIsCutShort() {
    List<double[]> points =
        IntStream.range(0, 9000)
            .mapToObj(i -> new double[] {i < 3000 ? -9.0 * (i + 1) : i / 1e4})
            .toList();
    Clusters found = Clustering.of(points, Spaces.EUCLIDEAN.metric(), Search.within(1)).leader();
    assertThat(found.count()).isEqualTo(3001);
    assertThat(found.size(3000)).isEqualTo(6000);
  }

  @Test
  void everyRuleTakesNothingShowsOneStageAndStops() {
    Clustering<String> words = edits(Spaces.LEVENSHTEIN.someItems(500));
    for (Function<Clustering<?>, Clusters> rule : RULES) {
      assertThat(rule.apply(edits(List.of())).count()).isZero();
      List<Double> shares = new ArrayList<>();
      var _ =
          rule.apply(
              words.using(
                  Execution.defaults()
                      .withProgress((stage, done, total) -> {
                        if (stage.equals("clustering")) {
                          shares.add((double) done / total);
                        }
                      })));
      assertThat(shares).hasSizeGreaterThan(1).isSorted().endsWith(1.0);
      assertThatThrownBy(() -> rule.apply(words.using(Execution.defaults().cancelWhen(() -> true))))
          .isInstanceOf(CancellationException.class);
    }
  }

  @Test
  void everyRuleTakesTurnsOnAFunctionThatIsNotThreadSafe() {
    Clustering<String> chain =
        Clustering.of(CHAIN, new Guarded<>(Metrics.levenshtein()), Search.within(1));
    assertThat(RULES).map(rule -> rule.apply(chain).count()).containsExactly(2L, 1L, 2L, 1L, 1L);
  }

  @Test
  void wrongCallsNameTheirCause() {
    Clustering<String> chain = edits(CHAIN);
    assertThatThrownBy(() -> chain.dbscan(0)).hasMessageContaining("minPoints");
    assertThatThrownBy(() -> chain.same(List.of(1))).hasMessageContaining("1 keys for 4");
    assertThatThrownBy(() -> chain.directional(new long[3])).hasMessageContaining("3 counts for 4");
    assertThatThrownBy(() -> chain.directional(new long[] {1, 0, 1, 1}))
        .hasMessageContaining("item 1");
    assertThatThrownBy(() -> edits(List.of("a", "a")).directional(new long[] {Long.MAX_VALUE, 1}))
        .hasMessageContaining("add up");
    assertThatThrownBy(() -> Clustering.of(CHAIN, Metrics.levenshtein(), Search.nearest(1)))
        .hasMessageContaining("no k");
  }

  @Tag("full")
  @Test
  void denseGroupsFitASmallHeap(@TempDir Path folder) throws Exception {
    Path output = folder.resolve("output");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "--add-modules=jdk.incubator.vector",
                "-cp",
                System.getProperty("java.class.path"),
                DenseClusters.class.getName(),
                "10000")
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(10, MINUTES)).isTrue();
    } finally {
      process.destroy();
    }
    assertThat(Files.readAllLines(output))
        .contains("equal [1, 1, 1, 1, 1]", "labelled [1, 1, 1, 1, 1]", "points [1, 1, 1, 1, 1]");
  }

  private static Clustering<String> edits(List<String> texts) {
    return Clustering.of(texts, Metrics.levenshtein(), Search.within(1));
  }
}
