package io.sextant.bench.workload;

import static io.sextant.metric.DataType.BITS;
import static io.sextant.metric.DataType.TEXT;
import static io.sextant.metric.VectorType.DOUBLES;
import static io.sextant.metric.VectorType.FLOATS;

import io.sextant.bench.data.Synthetic;
import io.sextant.bench.data.Tasks;
import io.sextant.bench.harness.SearchLimit.Nearest;
import io.sextant.bench.harness.SearchLimit.Within;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Tool;
import io.sextant.bench.harness.Workload;
import io.sextant.bench.harness.Workload.Target;
import io.sextant.bench.harness.Workload.Unit;
import io.sextant.bench.peer.Python;
import io.sextant.bench.peer.SextantTools;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;

/** Self-joins, with the build in the time. By radius, an object's "hits" are its later partners. */
record JoinWorkloads(Tasks tasks, SextantTools sextant, Python python) {
  List<Workload<?>> all() {
    Target twenty = new Target(20, 60);
    List<Tool<String>> edits = List.of(python.rapidFuzzJoin().timedOnce());
    return List.of(
        join("join-cdr3-r1", () -> cdr3(true, 1), new Target(80, 200), edits),
        join("join-cdr3-r2", () -> cdr3(true, 2), twenty, edits),
        join("join-journals-r3", () -> journals(Metrics.levenshtein(), 3), twenty, edits),
        join(
            "join-journals-s09",
            () -> journals(Metrics.normalizedLevenshtein(), 0.1),
            twenty,
            List.of(python.rapidFuzzNormalizedJoin().timedOnce())),
        join("join-all-cdr3-r1", () -> cdr3(false, 1), Target.NONE, List.of()),
        join("join-all-cdr3-r2", () -> cdr3(false, 2), Target.NONE, List.of()),
        join("join-cities-1km", this::cities, Target.NONE, List.of(python.kdTreeJoinOnSphere())),
        join(
            "join-surface-k5",
            JoinWorkloads::surface,
            new Target(2.5, 5),
            List.of(python.kdTreeNearestJoin())),
        join("join-molecules-s07", this::molecules, Target.NONE, List.of()),
        twoThreads("threads-join-cdr3", () -> cdr3(true, 2)),
        twoThreads("threads-join-molecules", this::molecules),
        twoThreads("threads-join-surface", JoinWorkloads::surface));
  }

  private <T> Workload<T> twoThreads(String name, Callable<Task<T>> task) {
    Tool<T> two = sextant.withThreads(2).joining();
    return new Workload<>(
        name, task, Unit.RUN, Target.atLeast(1.8), two, List.of(sextant.joining()));
  }

  private Task<String> cdr3(boolean distinct, int radius) throws IOException {
    List<String> all = tasks.data().receptors();
    return self(
        TEXT, Metrics.levenshtein(), distinct ? all.stream().distinct().toList() : all, radius);
  }

  private Task<String> journals(Metric<String> metric, double radius) throws IOException {
    return self(TEXT, metric, tasks.journalNames(), radius);
  }

  private Task<double[]> cities() throws IOException {

    return self(DOUBLES, Metrics.haversine(), tasks.data().cities(), 1);
  }

  private static Task<float[]> surface() {
    List<float[]> points = Synthetic.surface(1_000_000);
    return new Task<>(FLOATS, Metrics.euclidean(FLOATS), points, points, new Nearest(5));
  }

  private Task<Bits> molecules() throws IOException {
    return self(BITS, Metrics.tanimoto(), tasks.data().molecules(), 0.3);
  }

  private static <T> Task<T> self(
      DataType<T> type, Metric<T> metric, List<T> items, double radius) {
    return new Task<>(type, metric, items, items, new Within(radius));
  }

  private <T> Workload<T> join(
      String name, Callable<Task<T>> task, Target target, List<Tool<T>> peers) {
    return new Workload<>(name, task, Unit.RUN, target, sextant.joining(), peers);
  }
}
