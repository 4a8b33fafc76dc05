package io.sextant.bench.workload;

import static io.sextant.metric.DataType.BITS;
import static io.sextant.metric.DataType.TEXT;

import io.sextant.bench.data.DataFolder;
import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.SearchLimit.Nearest;
import io.sextant.bench.harness.SearchLimit.Within;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Tool;
import io.sextant.bench.harness.Workload;
import io.sextant.bench.harness.Workload.Target;
import io.sextant.bench.peer.PlainLoop;
import io.sextant.bench.peer.Python;
import io.sextant.bench.peer.SextantTools;
import io.sextant.io.DataReader;
import io.sextant.metric.Bits;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;

/** The workloads on hashes, fingerprints and sets. */
record BitWorkloads(DataFolder data, SextantTools sextant, Python python) {
  private static final int QUERIES = 1000;
  private static final SearchLimit TEN_NEAREST = new Nearest(10);

  List<Workload<?>> all() {
    Tool<Bits> fpSim2 = python.fpSim2().onFirst(256);
    return List.of(
        sextant.against(
            "hashes-k10",
            () -> hashes(QUERIES, TEN_NEAREST),
            new Target(8, 20),
            python.faissBinary().onFirst(256)),
        sextant.against("molecules-k10", () -> molecules(TEN_NEAREST), new Target(15, 50), fpSim2),
        sextant.against(
            "molecules-s07", () -> molecules(new Within(0.3)), new Target(20, 80), fpSim2),
        loop("loop-jaccard-words-s05", () -> journals(Metrics.jaccard(), new Within(0.5))),
        loop("loop-jaccard-words-k10", () -> journals(Metrics.jaccard(), TEN_NEAREST)),
        loop("loop-jaccard-q3-s07", () -> journals(Metrics.jaccard(3), new Within(0.3))),
        loop("loop-jaccard-q3-k10", () -> journals(Metrics.jaccard(3), TEN_NEAREST)));
  }

  /** A million random hashes; the queries are some of them with three bits flipped. */
  static Task<Bits> hashes(int queries, SearchLimit goal) {
    Random random = new Random(1);
    List<Bits> items = random.longs(1_000_000).mapToObj(Bits::of).toList();
    List<Bits> near = new ArrayList<>();
    while (near.size() < queries) {
      long flips = random.ints(0, Long.SIZE).distinct().limit(3).mapToLong(bit -> 1L << bit).sum();
      near.add(Bits.of(items.get(random.nextInt(items.size())).word(0) ^ flips));
    }
    return new Task<>(BITS, Metrics.bitHamming(), items, near, goal);
  }

  private Task<Bits> molecules(SearchLimit goal) throws IOException {
    List<Bits> all = data.molecules();
    return new Task<>(
        BITS, Metrics.tanimoto(), all.subList(QUERIES, all.size()), all.subList(0, QUERIES), goal);
  }

  /** Every 42nd name is a query, and is not among the objects. */
  private Task<String> journals(Metric<String> metric, SearchLimit goal) throws IOException {
    List<String> names = data.read("journal-names.csv.gz", TEXT, new DataReader().columns("name"));
    List<String> items = new ArrayList<>();
    List<String> queries = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      (i % 42 == 0 ? queries : items).add(names.get(i));
    }
    return new Task<>(TEXT, metric, items, queries, goal);
  }

  private <T> Workload<T> loop(String name, Callable<Task<T>> task) {
    return sextant.against(name, task, Target.NONE, PlainLoop.onFirst(4));
  }
}
