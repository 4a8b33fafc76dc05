package io.sextant.bench.calls;

import io.sextant.bench.harness.Tool;
import io.sextant.bench.harness.Tool.Accuracy;
import io.sextant.bench.peer.HeapPeer;
import io.sextant.metric.Metric;

/** ELKI's cover tree as a peer in a contest of time. */
public final class CoverTreePeer {
  private CoverTreePeer() {}

  /** Returns the tree under {@code function}, which stands in for the task's built-in metric. */
  public static <T> Tool<T> under(Metric<T> function) {
    return new Tool<>(
        "ELKI cover tree",
        Accuracy.PARTIAL, // It loses a few hits.
        task -> {
          MetricIndexPeers<T> peers = new MetricIndexPeers<>(task.items(), task.goal());
          return new HeapPeer<>(task, () -> peers.elkiCoverTree(function), match -> match);
        });
  }
}
