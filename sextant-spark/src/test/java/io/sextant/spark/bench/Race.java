package io.sextant.spark.bench;

import io.sextant.bench.harness.MarkdownTable;
import io.sextant.spark.SparkJoin;
import io.sextant.spark.Strategy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * A self-join by Sextant and by one of Spark's own joins, on cached frames in one session.
 *
 * @param partitioned the strategy to force, beside the automatic one
 * @param must the least speed-up that the project accepts
 */
record Race<T>(
    Input<T> input,
    String metric,
    Strategy partitioned,
    double must,
    Function<Input<T>, Dataset<Row>> framing,
    BiFunction<Input<T>, Dataset<Row>, List<Entrant>> peer) {
  static final String HEADER =
      """
      | Workload | Rows | Pairs | Tool | Setting | Time | Recall | Speed-up | Must |
      | --- | ---: | ---: | --- | --- | ---: | ---: | ---: | --- |
      """;

  private static final int PARTITIONS = 8;

  private record Timing(Entrant entrant, double seconds, double recall) {}

  /**
   * Returns the table's rows.
   *
   * @param rounds Sextant's timings for each median, after as many to warm it
   * @param settings how many of the peer's most promising settings to time, each once
   * @throws IllegalStateException if Sextant's pairs are not one machine's, or the peer has another
   */
  String run(String name, int rounds, int settings) {
    long[] truth = input.pairs();
    Dataset<Row> frame = framing.apply(input);
    List<Timing> ours = new ArrayList<>();
    for (Strategy strategy : List.of(Strategy.AUTO, partitioned)) {
      Timing timing = time(sextant(frame, strategy), truth, rounds, rounds);
      check(timing.recall() == 1, "Sextant missed a pair under " + strategy);
      ours.add(timing);
    }
    Input<T> few = input.first(input.objects().size() / 8);
    peer.apply(few, framing.apply(few)).getFirst().pairs(); // To warm it.
    List<Timing> theirs =
        peer.apply(input, frame).stream()
            .limit(settings)
            .map(entrant -> time(entrant, truth, 0, 1))
            .toList();
    theirs.forEach(timing -> check(timing.recall() >= Peers.LEAST_RECALL, "the peer is mistuned"));
    double best = theirs.stream().mapToDouble(Timing::seconds).min().orElseThrow();

    StringBuilder rows = new StringBuilder();
    List<String> lead =
        List.of("`" + name + "`", count(input.objects().size()), count(truth.length));
    for (Timing timing : theirs) {
      rows.append(row(rows.isEmpty() ? lead : List.of("", "", ""), timing, Double.NaN));
    }
    ours.forEach(timing -> rows.append(row(List.of("", "", ""), timing, best / timing.seconds())));
    return rows.toString();
  }

  private Entrant sextant(Dataset<Row> frame, Strategy strategy) {
    SparkJoin join = new SparkJoin().column("value").metric(metric).within(input.radius());
    String setting = strategy.name().toLowerCase(Locale.ROOT);
    if (strategy != Strategy.AUTO) {
      join.strategy(strategy).partitions(PARTITIONS);
      setting += ", " + PARTITIONS + " partitions";
    }
    return new Entrant(
        "Sextant", setting, () -> join.selfJoin(frame).select("left_id", "right_id"));
  }

  private static Timing time(Entrant entrant, long[] truth, int warmUps, int rounds) {
    double[] seconds = new double[warmUps + rounds];
    long fewest = truth.length;
    for (int round = 0; round < seconds.length; round++) {
      long start = System.nanoTime();
      long[] found = entrant.pairs();
      seconds[round] = (System.nanoTime() - start) / 1e9;
      long sound =
          Arrays.stream(found).distinct().filter(p -> Arrays.binarySearch(truth, p) >= 0).count();
      check(sound == found.length, entrant.tool() + " gave a pair twice, or one that is not close");
      fewest = Math.min(fewest, sound);
    }
    Arrays.sort(seconds, warmUps, seconds.length);
    return new Timing(entrant, seconds[warmUps + rounds / 2], (double) fewest / truth.length);
  }

  private String row(List<String> lead, Timing timing, double speedUp) {
    List<String> cells = new ArrayList<>(lead);
    cells.add(timing.entrant().tool());
    cells.add(timing.entrant().setting());
    cells.add(MarkdownTable.time(timing.seconds()));
    cells.add(MarkdownTable.figure(100 * timing.recall(), "%"));
    cells.add(MarkdownTable.figure(speedUp, "x"));
    cells.add(Double.isNaN(speedUp) ? "" : MarkdownTable.verdict(speedUp, must));
    return MarkdownTable.line(cells);
  }

  static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  private static void check(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalStateException(otherwise);
    }
  }
}
