package io.sextant.bench.workload;

import static io.sextant.metric.DataType.TEXT;
import static io.sextant.metric.VectorType.DOUBLES;
import static io.sextant.metric.VectorType.UNSIGNED_BYTES;

import io.sextant.bench.data.DataFolder;
import io.sextant.bench.harness.SearchLimit.Nearest;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Workload;
import io.sextant.bench.harness.Workload.Target;
import io.sextant.bench.peer.PlainLoop;
import io.sextant.bench.peer.SextantTools;
import io.sextant.io.DataReader;
import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Series, curves, trees and a user's lower bound, each beside a plain loop. */
record SeriesWorkloads(DataFolder data, SextantTools sextant) {
  private static final int QUERIES = 50;
  private static final int OUTLINES = 10_000;
  private static final int SIDE = 28;

  List<Workload<?>> all() {
    return List.of(
        loop("erp", 8, () -> heartbeats(Metrics.erp())),
        loop("msm", 8, () -> heartbeats(Metrics.msm())),
        loop("twed", 8, () -> heartbeats(Metrics.twed())),
        loop("dtw", 16, () -> heartbeats(Metrics.dtw())),
        loop("hausdorff", 25, () -> outlines(Metrics.hausdorff())),
        loop("frechet", 16, () -> outlines(Metrics.frechet())),
        loop("tree-edit", 2, this::parseTrees),
        loop("own-bound", QUERIES, () -> heartbeats(shifted())));
  }

  private Task<double[]> heartbeats(Metric<double[]> metric) throws IOException {

    return lastAsQueries(DOUBLES, metric, data.heartbeats());
  }

  private Task<double[]> outlines(Metric<double[]> metric) throws IOException {
    List<byte[]> images =
        data.read("fashion-mnist-base.npy.gz", UNSIGNED_BYTES, new DataReader().limit(OUTLINES));
    return lastAsQueries(DOUBLES, metric, images.stream().map(SeriesWorkloads::outline).toList());
  }

  /** Traces a garment up its left edge and down its right. */
  private static double[] outline(byte[] image) {
    Deque<DoubleStream> points = new ArrayDeque<>();
    for (int y = 0; y < SIDE; y++) {
      int start = y * SIDE;
      int[] inked = IntStream.range(0, SIDE).filter(x -> image[start + x] != 0).toArray();
      if (inked.length > 0) {
        points.addFirst(DoubleStream.of(inked[0], y));
        points.addLast(DoubleStream.of(inked[inked.length - 1], y));
      }
    }
    return points.stream().flatMapToDouble(point -> point).toArray();
  }

  private Task<String> parseTrees() throws IOException {
    return lastAsQueries(TEXT, Metrics.treeEdit(), data.read("trees-sentiment.bracket.gz", TEXT));
  }

  /**
   * A user's non-metric: the squared error of each number against the best match up to 5 places
   * away. Every eighth term of it is the bound.
   */
  private static Metric<double[]> shifted() {
    return Metric.<double[]>nonMetric((a, b) -> shiftedError(a, b, 1))
        .withLowerBound((a, b) -> shiftedError(a, b, 8));
  }

  private static double shiftedError(double[] a, double[] b, int step) {
    double sum = 0;
    for (int i = 0; i < a.length; i += step) {
      double least = Double.POSITIVE_INFINITY;
      for (int j = Math.max(0, i - 5); j < Math.min(b.length, i + 6); j++) {
        least = Math.min(least, Math.abs(a[i] - b[j]));
      }
      sum += least * least;
    }
    return sum;
  }

  private static <T> Task<T> lastAsQueries(DataType<T> type, Metric<T> metric, List<T> all) {
    return Task.holdingOut(type, metric, all, QUERIES, new Nearest(10));
  }

  private <T> Workload<T> loop(String name, int loopQueries, Callable<Task<T>> task) {
    return sextant.against("loop-" + name, task, Target.NONE, PlainLoop.onFirst(loopQueries));
  }
}
