package io.sextant.spark.bench;

import static io.sextant.spark.Strategy.GRID;
import static io.sextant.spark.Strategy.KEYS;
import static io.sextant.spark.Strategy.PIVOTS;

import io.sextant.bench.data.DataFolder;
import io.sextant.spark.Strategy;
import io.sextant.spark.internal.task.JoinLimits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmarks on Spark. They lie among the tests, so that MLlib stays out of the product. */
@Command(
    name = "sextant-bench/run spark",
    description = "Times Sextant beside Spark's own joins, and shows how it spreads the work.",
    showDefaultValues = true)
public final class SparkBench implements Callable<Integer> {
  @Parameters(
      paramLabel = "WORKLOAD",
      description =
          "Names, or their starts, such as race or spread-cities. With none, all are run.")
  List<String> wanted = new ArrayList<>();

  @Option(names = "--data", paramLabel = "DIR", description = "The folder of the data files.")
  Path data = Path.of("data");

  @Option(names = "--rounds", paramLabel = "N", description = "Sextant's timings for each median.")
  int rounds = 3;

  @Option(names = "--settings", paramLabel = "N", description = "MLlib's settings to time.")
  int settings = 1;

  @Option(names = "--help", usageHelp = true, description = "Print this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(new CommandLine(new SparkBench()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Inputs inputs = new Inputs(new DataFolder(data));
    Map<String, Callable<Race<?>>> races = new LinkedHashMap<>();
    races.put("race-cities", () -> vectors(inputs.cities(), PIVOTS));
    races.put("race-sift", () -> vectors(inputs.sift().first(7_000), PIVOTS));
    races.put("race-fashion", () -> vectors(inputs.fashion().first(3_500), PIVOTS));
    races.put("race-journal-words", () -> sets(inputs.journalWords().first(20_000)));
    races.put("race-molecules", () -> sets(inputs.molecules().first(3_500)));
    races.put("race-journals", () -> texts(inputs.journals().first(35_000)));

    JoinLimits tenNearest = new JoinLimits(10, Double.POSITIVE_INFINITY, false);
    Map<String, Callable<Spread<?>>> spreads = new LinkedHashMap<>();
    spreads.put("spread-cities", () -> new Spread<>(inputs.cities(), PIVOTS));
    spreads.put("spread-cities-k10", () -> new Spread<>(inputs.cities(), tenNearest, PIVOTS));
    spreads.put("spread-words", () -> new Spread<>(inputs.words(), KEYS));
    spreads.put("spread-journals", () -> new Spread<>(inputs.journals(), KEYS));
    spreads.put("spread-journal-words", () -> new Spread<>(inputs.journalWords(), KEYS));
    spreads.put("spread-sift", () -> new Spread<>(inputs.sift(), PIVOTS));
    spreads.put("spread-sift-grid", () -> new Spread<>(inputs.sift(), GRID));

    races.keySet().removeIf(this::isUnwanted);
    spreads.keySet().removeIf(this::isUnwanted);
    if (races.isEmpty() && spreads.isEmpty()) {
      System.err.println("No workload starts so; docs/performance.md has their names");
      return 2;
    }
    System.out.print(races.isEmpty() ? "" : Race.HEADER);
    for (Map.Entry<String, Callable<Race<?>>> race : races.entrySet()) {
      System.out.print(race.getValue().call().run(race.getKey(), rounds, settings));
    }
    System.out.print(spreads.isEmpty() ? "" : "\n" + Spread.HEADER);
    for (Map.Entry<String, Callable<Spread<?>>> spread : spreads.entrySet()) {
      System.out.print(spread.getValue().call().run(spread.getKey()));
    }
    return 0;
  }

  private boolean isUnwanted(String name) {
    return !wanted.isEmpty() && wanted.stream().noneMatch(name::startsWith);
  }

  private static Race<double[]> vectors(Input<double[]> input, Strategy partitioned) {
    return new Race<>(
        input,
        "euclidean",
        partitioned,
        2,
        some -> some.frame(SQLDataTypes.VectorType(), Vectors::dense),
        Peers::randomProjections);
  }

  private static Race<String> sets(Input<String> input) {
    return new Race<>(
        input, "jaccard", KEYS, 2, SparkBench::textFrame, (some, _) -> Peers.minHash(some));
  }

  private static Race<String> texts(Input<String> input) {
    return new Race<>(input, "levenshtein", KEYS, 50, SparkBench::textFrame, Peers::crossJoin);
  }

  private static Dataset<Row> textFrame(Input<String> input) {
    return input.frame(DataTypes.StringType, text -> text);
  }
}
