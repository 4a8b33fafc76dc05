package io.sextant.bench.workload;

import static io.sextant.metric.DataType.TEXT;

import io.sextant.bench.data.Synthetic;
import io.sextant.bench.data.Tasks;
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
import io.sextant.metric.Metrics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The workloads on long texts, and on the other edit distances. */
record EditWorkloads(Tasks tasks, SextantTools sextant, Python python) {
  private static final int QUERIES = 500;
  private static final int READS = 200;
  private static final int READ_LETTERS = 250;

  List<Workload<?>> all() {
    Tool<String> rapidFuzz = python.rapidFuzzWithFallingCutOff();
    Target target = new Target(2, 8);
    return List.of(
        sextant.against("genes-k1", () -> genes(1), target, rapidFuzz),
        sextant.against("genes-k10", () -> genes(10), target, rapidFuzz),
        sextant.against(
            "reads-k1", this::reads, new Target(5, 30), python.edlibInfix().onFirst(64)),
        sextant.against("titles-k10", this::titles, Target.NONE, rapidFuzz),
        onWords("damerau", new Within(2)),
        onWords("osa", new Within(2)),
        onWords("indel", new Within(3)),
        onWords("jaro-winkler", new Nearest(5)),
        loop("normalized-levenshtein", name -> under(name, tasks.journals(), new Within(0.1)), 8),
        loop("weighted-edit", this::receptors, 8));
  }

  private Task<String> genes(int k) throws IOException {
    return holdOut("levenshtein", tasks.data().genes(), 50, k);
  }

  /**
   * Each query is a piece of a held-out gene, with an insertion, a deletion and a random letter.
   */
  private Task<String> reads() throws IOException {
    Task<String> whole =
        holdOut("infix-levenshtein", Synthetic.shuffled(tasks.data().genes(), 1), READS, 1);
    Random random = new Random(1);
    List<String> reads = new ArrayList<>();
    for (String gene : whole.queries()) {
      int from = random.nextInt(gene.length() - READ_LETTERS);
      StringBuilder read = new StringBuilder(gene.substring(from, from + READ_LETTERS));
      read.insert(random.nextInt(read.length()), "ACGT".charAt(random.nextInt(4)));
      read.deleteCharAt(random.nextInt(read.length()));
      read.setCharAt(random.nextInt(read.length()), "ACGT".charAt(random.nextInt(4)));
      reads.add(read.toString());
    }
    return new Task<>(TEXT, whole.metric(), whole.items(), reads, whole.goal());
  }

  /** Texts on both sides of the 64 letters that fit a word. */
  private Task<String> titles() throws IOException {
    DataReader reader = new DataReader().columns("title");
    return holdOut(
        "levenshtein", tasks.data().read("papers-dblp.csv.gz", TEXT, reader), QUERIES, 10);
  }

  private Task<String> receptors(String metric) throws IOException {
    return holdOut(metric, tasks.data().receptors(), QUERIES, 10);
  }

  private static Task<String> holdOut(String metric, List<String> all, int queries, int k) {
    return Task.holdingOut(TEXT, Metrics.named(metric, TEXT), all, queries, new Nearest(k));
  }

  private static Task<String> under(String metric, Task<String> task, SearchLimit goal) {
    return new Task<>(TEXT, Metrics.named(metric, TEXT), task.items(), task.queries(), goal);
  }

  private Workload<String> onWords(String metric, SearchLimit goal) {
    return loop(metric, name -> under(name, tasks.words(QUERIES, goal), goal), 1);
  }

  private interface TaskFor {
    Task<String> metric(String name) throws IOException;
  }

  private Workload<String> loop(String metric, TaskFor task, int loopQueries) {
    return sextant.against(
        "loop-" + metric, () -> task.metric(metric), Target.NONE, PlainLoop.onFirst(loopQueries));
  }
}
