package io.sextant.bench.workload;

import static io.sextant.metric.VectorType.DOUBLES;
import static io.sextant.metric.VectorType.UNSIGNED_BYTES;

import io.sextant.bench.data.Tasks;
import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Workload;
import io.sextant.bench.harness.Workload.Target;
import io.sextant.bench.peer.PlainLoop;
import io.sextant.bench.peer.Python;
import io.sextant.bench.peer.SextantTools;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;

/** The workloads on places, and on vectors under other distances than the Euclidean one. */
record VectorWorkloads(Tasks tasks, SextantTools sextant, Python python) {
  private static final SearchLimit TEN_NEAREST = new SearchLimit.Nearest(10);

  List<Workload<?>> all() {
    Callable<Task<float[]>> sift = () -> tasks.sift(TEN_NEAREST);
    Callable<Task<float[]>> glove = () -> tasks.glove(TEN_NEAREST);
    return List.of(
        sextant.against("cities-k10", tasks::cities, new Target(1.5, 4), python.kdTreeOnSphere()),
        loop("cosine", "cosine", () -> tasks.fashion(UNSIGNED_BYTES, TEN_NEAREST), 1),
        loop("angular", "angular", glove, 16),
        loop("mahalanobis", "mahalanobis", glove, 4),
        loop("manhattan", "manhattan", sift, 8),
        loop("chebyshev", "chebyshev", sift, 8),
        loop("minkowski-whole", "minkowski:p=3", sift, 8),
        loop("minkowski-fraction", "minkowski:p=0.5", sift, 2),
        loop("jensen-shannon", "jensen-shannon", sift, 4),
        loop("emd", "emd", this::greyLevels, 4));
  }

  /** Each image's histogram of 64 levels of grey. */
  private Task<double[]> greyLevels() throws IOException {
    Task<byte[]> images = tasks.fashion(UNSIGNED_BYTES, TEN_NEAREST);
    return new Task<>(
        DOUBLES,
        Metrics.emd(DOUBLES),
        images.items().stream().map(VectorWorkloads::histogram).toList(),
        images.queries().stream().map(VectorWorkloads::histogram).toList(),
        TEN_NEAREST);
  }

  private static double[] histogram(byte[] image) {
    double[] counts = new double[64];
    for (byte pixel : image) {
      counts[Byte.toUnsignedInt(pixel) / 4]++;
    }
    return counts;
  }

  private <T> Workload<T> loop(
      String name, String metric, Callable<Task<T>> vectors, int loopQueries) {
    return sextant.against(
        "loop-" + name,
        () -> under(metric, vectors.call()),
        Target.NONE,
        PlainLoop.onFirst(loopQueries));
  }

  private static <T> Task<T> under(String metric, Task<T> task) {
    VectorType<T> type = (VectorType<T>) task.type();
    String fitted = Metrics.fitted(metric, type, task.items());
    return new Task<>(type, Metrics.named(fitted, type), task.items(), task.queries(), task.goal());
  }
}
