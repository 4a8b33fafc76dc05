package io.sextant.bench.experiment;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Plan;
import io.sextant.bench.data.DataFolder;
import io.sextant.bench.data.DataShapes;
import io.sextant.bench.harness.Experiment;
import io.sextant.bench.harness.MarkdownTable;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Timed;
import io.sextant.run.Execution;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import picocli.CommandLine.Command;

/** How a build's time and memory grow with ten times the rows, and what the index adds. */
@Command(name = "growth", description = "Times and weighs builds at two sizes.")
public final class Growth extends Experiment {
  private static final int ROWS = 600_000;
  private static final List<String> DATA =
      List.of("words", "chinese", "mixed-lengths", "hashes", "gaussian-8d", "gaussian-64d");

  @Override
  public Integer call() throws Exception {
    if (bench.forked == null) {
      return bench.forkEach(
          """
          | Data | Build | Growth in time | Growth in memory | Packed, an object | Index, an object | Limit |
          | --- | ---: | ---: | ---: | ---: | ---: | ---: |
          """,
          DATA);
    }
    var situations = new DataShapes(new DataFolder(bench.data), ROWS).all();
    measure(bench.forked, Objects.requireNonNull(situations.get(bench.forked)).call());
    return 0;
  }

  private <T> void measure(String name, Task<T> task) {
    IndexBuilder<T> builder =
        Index.builder(task.metric()).using(Execution.defaults().withThreads(1));
    Timed<Long> large = quickest(builder, task.items());
    Timed<Long> small = quickest(builder, task.items().subList(0, ROWS / 10));
    double packed = (double) bytes(builder.plan(Plan.SCAN), task.items()) / ROWS;
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %.1fx | %.1fx | %.0f B | %.0f B | %.0f B |%n",
        name,
        MarkdownTable.time(large.seconds()),
        large.seconds() / small.seconds(),
        (double) large.value() / small.value(),
        packed,
        (double) large.value() / ROWS,
        2 * packed + 64);
  }

  private <T> Timed<Long> quickest(IndexBuilder<T> builder, List<T> items) {
    Timed<Long> quickest = Timed.run(() -> bytes(builder, items));
    for (int round = 1; round < bench.rounds; round++) {
      Timed<Long> next = Timed.run(() -> bytes(builder, items));
      quickest = next.seconds() < quickest.seconds() ? next : quickest;
    }
    return quickest;
  }

  private static <T> long bytes(IndexBuilder<T> builder, List<T> items) {
    try (Index<T> index = builder.build(items)) {
      return index.statistics().bytes();
    }
  }
}
