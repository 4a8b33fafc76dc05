package io.sextant.bench.harness;

import io.sextant.bench.harness.Tool.Accuracy;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks Sextant's answers, on their own and against a peer's.
 *
 * <p>Peers round differently and break ties as they like, so neither their distances nor their ids
 * can simply be compared. Instead each object that a peer names is measured again, which shows with
 * no tolerance whether Sextant should have had it. The peer's own distances then check the metric.
 */
final class Agreement<T> {
  /** Sextant's answer is wrong, or an exact peer's is. */
  static final class Disagreement extends RuntimeException {
    private static final long serialVersionUID = 1;

    Disagreement(int query, String problem) {
      super("query " + query + ": " + problem);
    }
  }

  private final Task<T> task;
  private final List<List<ToolHit>> sextant;

  /** Takes Sextant's answers, and refuses them if any hit is false, repeated or out of order. */
  Agreement(Task<T> task, List<List<ToolHit>> sextant) {
    this.task = task;
    this.sextant = sextant;
    for (int query = 0; query < sextant.size(); query++) {
      requireTrueHits(query);
    }
  }

  /** Returns the share of the hits that a peer found on the leading queries that it was given. */
  double shareFound(List<List<ToolHit>> peer, Accuracy accuracy) {
    long found = 0;
    long hits = 0;
    for (int query = 0; query < peer.size(); query++) {
      List<ToolHit> theirs = peer.get(query);
      found += countHits(query, theirs);
      hits += sextant.get(query).size();
      if (accuracy == Accuracy.IDS) {
        requireSameDistances(query, measured(query, theirs).toList(), 0);
      } else if (accuracy != Accuracy.PARTIAL) {
        requireSameDistances(query, theirs, accuracy.relativeError);
      }
    }
    return hits == 0 ? 1 : (double) found / hits;
  }

  private void requireTrueHits(int query) {
    List<ToolHit> ours = sextant.get(query);
    if (task.goal() instanceof SearchLimit.Nearest(int k)
        && ours.size() != Math.min(k, task.items().size())) {
      throw new Disagreement(query, "Sextant has " + ours.size() + " of the " + k + " nearest");
    }
    ToolHit previous = new ToolHit(-1, Double.NEGATIVE_INFINITY);
    for (ToolHit hit : ours) {
      if (hit.distance() != task.distance(query, hit.id()) || hit.distance() > reach(query)) {
        throw new Disagreement(query, "Sextant's " + hit + " is false");
      }
      if (!precedes(previous, hit)) {
        throw new Disagreement(query, "Sextant's " + hit + " is out of order");
      }
      previous = hit;
    }
  }

  private long countHits(int query, List<ToolHit> theirs) {
    List<ToolHit> ours = sextant.get(query);
    Set<ToolHit> known = Set.copyOf(ours);
    Set<ToolHit> hits =
        measured(query, theirs)
            .filter(match -> match.distance() <= reach(query))
            .collect(Collectors.toSet());
    for (ToolHit hit : hits) {
      boolean lostTie = task.goal() instanceof SearchLimit.Nearest && precedes(ours.getLast(), hit);
      if (!known.contains(hit) && !lostTie) {
        throw new Disagreement(query, "Sextant missed " + hit);
      }
    }
    return hits.size();
  }

  private void requireSameDistances(int query, List<ToolHit> theirs, double relativeError) {
    List<ToolHit> ours = sextant.get(query);
    if (theirs.size() != ours.size()) {
      throw new Disagreement(
          query, "Sextant has " + ours.size() + " hits and the peer " + theirs.size());
    }
    double[] distances = theirs.stream().mapToDouble(ToolHit::distance).sorted().toArray();
    for (int rank = 0; rank < distances.length; rank++) {
      ToolHit hit = ours.get(rank);
      // Near 0, a distance that comes from a dot product keeps the product's own error.
      double allowed = relativeError * Math.max(Math.abs(hit.distance()), 0.01);
      if (!(Math.abs(distances[rank] - hit.distance()) <= allowed)) {
        throw new Disagreement(query, "Sextant has " + hit + " and the peer " + distances[rank]);
      }
    }
  }

  private Stream<ToolHit> measured(int query, List<ToolHit> theirs) {
    return theirs.stream().map(match -> new ToolHit(match.id(), task.distance(query, match.id())));
  }

  /** Returns the greatest distance at which an object counts as a hit. */
  private double reach(int query) {
    return task.goal() instanceof SearchLimit.Within(double radius)
        ? radius
        : sextant.get(query).getLast().distance();
  }

  private static boolean precedes(ToolHit a, ToolHit b) {
    return a.distance() < b.distance() || (a.distance() == b.distance() && a.id() < b.id());
  }
}
