package io.sextant.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Index;
import io.sextant.Search;
import io.sextant.cluster.Clustering;
import io.sextant.cluster.Clusters;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.spi.ToolProvider;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two executor processes, which get Sextant as users' do, from the driver's list of jars. */
class ExecutorsTest {
  private static final List<String> WORDS = Samples.words(400, 4);
  private static final AtomicInteger FAILED_TASKS = new AtomicInteger();

  @TempDir static Path folder;
  private static SparkSession session;

  @BeforeAll
  static void startCluster() throws IOException {
    List<Path> sparks = new ArrayList<>();
    List<String> ours = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path path = Path.of(entry);
      // Surefire ends the list with an empty entry, which the jar tool would take for the root.
      if (!entry.isEmpty() && Files.isDirectory(path)) {
        String jar = folder.resolve(ours.size() + ".jar").toString();
        ToolProvider.findFirst("jar")
            .orElseThrow()
            .run(System.out, System.err, "cf0M", jar, "-C", entry, ".");
        ours.add(jar);
      } else if (entry.endsWith(".jar") && path.getFileName().toString().startsWith("sextant")) {
        ours.add(entry);
      } else if (entry.endsWith(".jar")) {
        sparks.add(path);
      }
    }
    LocalSpark.stop();
    // A worker takes its installation from these properties, or else from the environment.
    System.setProperty("spark.testing", "true");
    System.setProperty("spark.test.home", SparkHome.of(folder.resolve("home"), sparks).toString());
    session =
        LocalSpark.builder("local-cluster[2,1,1024]")
            .config("spark.jars", String.join(",", ours))
            .config("spark.executorEnv.JAVA_HOME", System.getProperty("java.home"))
            .config("spark.executorEnv.SPARK_LOCAL_IP", "127.0.0.1")
            .config(
                "spark.executor.extraJavaOptions",
                "--add-modules=jdk.incubator.vector -XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
            .config("spark.scheduler.minRegisteredResourcesRatio", 1.0)
            .config("spark.cores.max", 2)
            .config("spark.plugins", Saboteur.class.getName())
            .config("spark.locality.wait", 0)
            .getOrCreate();
    session
        .sparkContext()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onTaskEnd(SparkListenerTaskEnd end) {
                FAILED_TASKS.addAndGet(end.taskInfo().failed() ? 1 : 0);
              }
            });
  }

  @AfterAll
  static void stopCluster() throws IOException {
    System.clearProperty("spark.testing");
    System.clearProperty("spark.test.home");
    if (session != null) {
      session.stop();
    }
    SparkHome.unlink(folder.resolve("home/jars"));
  }

  /** Returns a user's metric that fails the first attempt of each task, well into its work. */
  private static Metric<String> failingOnce() {
    long driver = ProcessHandle.current().pid();
    Metric<String> edits = Metrics.levenshtein();
    AtomicInteger calls = new AtomicInteger();
    return SparkMetric.<String>of(
            (a, b) -> {
              TaskContext task = TaskContext.get();
              if (task != null && ProcessHandle.current().pid() == driver) {
                throw new AssertionError("a task ran in the driver");
              } else if (task != null
                  && task.attemptNumber() == 0
                  && calls.incrementAndGet() > 300) {
                throw new IllegalStateException("the first attempt fails");
              }
              return edits.distance(a, b);
            })
        .declaring(Fact.WHOLE_NUMBERS, Fact.THREAD_SAFE);
  }

  private static void assertRetried(Runnable check) throws TimeoutException {
    session.sparkContext().listenerBus().waitUntilEmpty();
    int before = FAILED_TASKS.get();
    check.run();
    session.sparkContext().listenerBus().waitUntilEmpty();
    assertThat(FAILED_TASKS).hasValueGreaterThan(before);
  }

  private static SparkJoin ownJoin() {
    return new SparkJoin().column("word").metric(failingOnce(), DataType.TEXT).partitions(4);
  }

  @ParameterizedTest
  @EnumSource(names = {"BROADCAST", "PIVOTS", "GRID"})
  void aRetriedTaskChangesNoPair(Strategy strategy) throws TimeoutException {
    Dataset<Row> words = Pairs.frameOf(session, WORDS);
    assertRetried(() ->
        Pairs.assertAre(
            ownJoin().strategy(strategy).within(1).selfJoin(words),
            Pairs.within(WORDS, Metrics.levenshtein(), 1)));
  }

  /** Only built-in metrics have keys, so a task of every stage fails, once it has done its work. */
  @Test
  void aRetriedTaskChangesNoPairByKeys() throws TimeoutException {
    SparkJoin join = new SparkJoin().column("word").strategy(Strategy.KEYS).partitions(4).within(1);
    session.sparkContext().setLocalProperty(Saboteur.ARMED, "true");
    try {
      assertRetried(() ->
          Pairs.assertAre(
              join.selfJoin(Pairs.frameOf(session, WORDS)),
              Pairs.within(WORDS, Metrics.levenshtein(), 1)));
    } finally {
      session.sparkContext().setLocalProperty(Saboteur.ARMED, null);
    }
  }

  @Test
  void aRetriedTaskChangesNoNearestRow() throws TimeoutException {
    List<String> queries = Samples.words(100, 5);
    List<String> expected = new ArrayList<>();
    try (Index<String> index = Index.of(WORDS, Metrics.levenshtein())) {
      for (int query = 0; query < queries.size(); query++) {
        for (var hit : index.nearest(queries.get(query), 3)) {
          expected.add(query + " " + hit.id() + " " + hit.distance());
        }
      }
    }
    SparkJoin join = ownJoin().strategy(Strategy.PIVOTS).nearest(3);
    assertRetried(() ->
        Pairs.assertAre(
            join.join(Pairs.frameOf(session, queries), Pairs.frameOf(session, WORDS)), expected));
  }

  @Test
  void aRetriedTaskChangesNoComponent() throws TimeoutException {
    Clusters one =
        Clustering.of(WORDS, Index.builder(Metrics.levenshtein()), Search.within(1)).components();
    assertRetried(() ->
        assertThat(ownJoin().within(1).components(Pairs.frameOf(session, WORDS)).collectAsList())
            .hasSameSizeAs(WORDS)
            .allSatisfy(row -> {
              assertThat(row.<Long>getAs("cluster")).isEqualTo(one.cluster(row.getInt(0)));
              assertThat(row.<Long>getAs("size")).isEqualTo(one.size(row.getInt(0)));
            }));
  }

  @Test
  void theJobSendsAJavaFilesClasses() throws IOException {
    Samples.writeEveryKind(folder.resolve("a.csv"), 200, 6);
    String line = "join @a.csv --column word --id id --metric ../samples/SortedLetters.java -r 1";
    assertThat(Call.assertSameTable(folder, line, "--strategy pivots")).hasSizeGreaterThan(100);
  }

  /** Fails the first attempt of each stage's first task, in jobs that have its property. */
  public static final class Saboteur implements SparkPlugin {
    static final String ARMED = "sextant.test.sabotage";

    @Override
    public DriverPlugin driverPlugin() {
      return null;
    }

    @Override
    public ExecutorPlugin executorPlugin() {
      return new ExecutorPlugin() {
        @Override
        public void onTaskStart() {
          TaskContext task = TaskContext.get();
          if (task.getLocalProperty(ARMED) != null
              && task.attemptNumber() + task.partitionId() == 0) {
            task.addTaskCompletionListener(
                (TaskCompletionListener)
                    _ -> {
                      throw new IllegalStateException("the first attempt fails");
                    });
          }
        }
      };
    }
  }
}
