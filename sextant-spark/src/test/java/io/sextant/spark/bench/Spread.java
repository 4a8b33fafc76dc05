package io.sextant.spark.bench;

import io.sextant.bench.harness.MarkdownTable;
import io.sextant.internal.search.SearchGoal;
import io.sextant.spark.LocalSpark;
import io.sextant.spark.Measures;
import io.sextant.spark.Strategy;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.join.RunStatistics;
import io.sextant.spark.internal.join.SpreadJoin;
import io.sextant.spark.internal.join.Tuning;
import io.sextant.spark.internal.measure.PortableMetric;
import io.sextant.spark.internal.task.JoinLimits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/**
 * How a strategy spreads a self-join. It runs below the data frame API, which does not tell the
 * copies, and whose joins of the user's columns would add to the bytes.
 */
record Spread<T>(Input<T> input, JoinLimits wanted, Strategy strategy) {
  static final String HEADER =
      """
      | Workload | Rows | Object | Strategy | Partitions | Copies a row | Shuffled | Shuffled a row \
      | Largest task's copies | Largest task's CPU | All tasks' CPU |
      | --- | ---: | ---: | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
      """;

  private static final int[] PARTITIONS = {8, 64, 512};

  Spread(Input<T> input, Strategy strategy) {
    this(input, JoinLimits.within(input.radius()), strategy);
  }

  /** Returns the table's rows. The pairs must be as many as on one machine. */
  String run(String name) throws TimeoutException {
    JavaSparkContext spark = LocalSpark.context();
    PortableMetric<T> measure = Measures.of(input.metric());
    List<Item> all =
        IntStream.range(0, input.objects().size())
            .mapToObj(id -> new Item(id, measure.encode(input.objects().get(id))))
            .toList();
    double objectBytes = all.stream().mapToInt(item -> item.object().length).average().orElse(0);
    JavaRDD<Item> items = spark.parallelize(all).map(item -> item);
    items.rdd().localCheckpoint().count();
    long expected =
        wanted.k() == SearchGoal.UNLIMITED ? input.pairs().length : wanted.k() * all.size();
    Tuning forced = Tuning.DEFAULTS.withStrategy(strategy);
    SpreadJoin.self(items, measure, wanted, forced).pairs().count(); // To warm it.

    StringBuilder rows = new StringBuilder();
    for (int partitions : PARTITIONS) {
      SpreadJoin<T> join =
          SpreadJoin.self(items, measure, wanted, forced.withPartitions(partitions));
      Meter meter = new Meter();
      spark.sc().listenerBus().waitUntilEmpty();
      spark.sc().addSparkListener(meter);
      long found = join.pairs().count();
      spark.sc().listenerBus().waitUntilEmpty();
      spark.sc().removeSparkListener(meter);
      if (found != expected) {
        throw new IllegalStateException(name + ": " + found + " pairs, not " + expected);
      }
      RunStatistics run = join.statistics();
      List<String> cells = new ArrayList<>(List.of("", "", "", ""));
      if (rows.isEmpty()) {
        cells.set(0, "`" + name + "`");
        cells.set(1, Race.count(all.size()));
        cells.set(2, MarkdownTable.figure(objectBytes, " B"));
        cells.set(3, strategy.name().toLowerCase(Locale.ROOT));
      }
      cells.add(Integer.toString(run.partitions()));
      cells.add(MarkdownTable.figure(run.copiesPerRow(), ""));
      cells.add(MarkdownTable.figure(meter.shuffledBytes / 1e6, " MB"));
      cells.add(MarkdownTable.figure((double) meter.shuffledBytes / all.size(), " B"));
      cells.add(MarkdownTable.figure(100 * run.largestShare(), "%"));
      cells.add(MarkdownTable.figure(100 * meter.largestShare(), "%"));
      cells.add(MarkdownTable.time(meter.allNanos / 1e9));
      rows.append(MarkdownTable.line(cells));
    }
    items.unpersist();
    return rows.toString();
  }

  /** Adds up what Spark reports of each task. */
  private static final class Meter extends SparkListener {
    /** The CPU time of the tasks that read a shuffle, by their stage. */
    private final Map<Integer, LongSummaryStatistics> joining = new HashMap<>();

    long shuffledBytes;
    long allNanos;

    @Override
    public void onTaskEnd(SparkListenerTaskEnd end) {
      long nanos = end.taskMetrics().executorCpuTime();
      shuffledBytes += end.taskMetrics().shuffleWriteMetrics().bytesWritten();
      allNanos += nanos;
      if (end.taskMetrics().shuffleReadMetrics().recordsRead() > 0) {
        joining.computeIfAbsent(end.stageId(), _ -> new LongSummaryStatistics()).accept(nanos);
      }
    }

    /** Returns the time of each stage's longest task, over the time of all their tasks. */
    double largestShare() {
      return joining.values().stream().mapToDouble(LongSummaryStatistics::getMax).sum()
          / joining.values().stream().mapToDouble(LongSummaryStatistics::getSum).sum();
    }
  }
}
