package io.sextant.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.bench.harness.Tool.Accuracy;
import io.sextant.bench.harness.Workload.Target;
import io.sextant.bench.harness.Workload.Unit;
import io.sextant.metric.DataType;
import java.util.Collections;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class ContestTest {
  @Test
  void theMedianIgnoresOrderAndOutliers() {
    assertThat(Contest.median(List.of(9e9, 1.0, 3.0, 2.0, 4.0))).isEqualTo(3);
    assertThat(Contest.median(List.of(4.0, 1.0))).isEqualTo(2.5);
  }

  @Test
  void aPeerOnFewerQueriesIsComparedOnThoseAndTheTargetOnTheFastestPeer() throws Exception {
    Task<String> task =
        new Task<>(
            DataType.TEXT,
            (a, b) -> 1,
            List.of("a"),
            Collections.nCopies(4, "b"),
            new SearchLimit.Nearest(1));
    Workload<String> workload =
        new Workload<>(
            "toy",
            () -> task,
            Unit.QUERY,
            new Target(2, 5),
            taking("Sextant", queries -> queries * queries),
            List.of(taking("slow", queries -> 40).onFirst(2), taking("quick", queries -> 48)));

    List<ToolResult> results = new Contest(3, 0).run(workload);

    assertThat(MarkdownTable.rows(workload.name(), workload.target(), results).lines())
        .containsExactly(
            "| `toy` | Sextant | 4 | 4 s |  |  |  |  |  |  |  |",
            "|  | slow | 2 | 20 s |  |  | 100% | 10x |  |  |  |",
            "|  | quick | 4 | 12 s |  |  | 100% | 3x | 2x met | 5x missed |  |");
  }

  private static Tool<String> taking(String name, IntToDoubleFunction seconds) {
    return new Tool<>(
        name,
        Accuracy.EXACT,
        task ->
            queries ->
                new ToolSession.Pass(
                    seconds.applyAsDouble(queries),
                    Collections.nCopies(queries, List.of(new ToolHit(0, 1)))));
  }
}
