package io.sextant.internal.quality;

import io.sextant.internal.filter.Triangles;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.DeclaredBuiltIn;
import io.sextant.internal.metric.Violations;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricViolationException;
import io.sextant.quality.Profile.Breach;
import io.sextant.quality.Profile.Rule;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tries a metric's rules on all pairs and triples of a few objects, and keeps what breaks. */
final class RuleCheck<T> {
  private final List<T> items;
  private final Metric<T> metric;
  private final Workers workers;
  private final Map<Rule, Breach> breaches = new EnumMap<>(Rule.class);
  private long calls;

  RuleCheck(List<T> items, Metric<T> metric, Workers workers) {
    this.items = items;
    // Without facts, a user's function is refused only for a value that is no distance.
    this.metric =
        metric instanceof BuiltIn && !(metric instanceof DeclaredBuiltIn)
            ? metric
            : metric.withFacts(Set.of());
    this.workers = workers;
  }

  List<Breach> breaches() {
    return List.copyOf(breaches.values());
  }

  boolean holds(Rule rule) {
    return !breaches.containsKey(rule);
  }

  long calls() {
    return calls;
  }

  /** Records a violation that an index reported. */
  void note(MetricViolationException seen) {
    keep(Rule.PROMISES, seen);
  }

  void check(int[] ids) {
    double[][] d = measure(ids);
    Triangles triangles = Triangles.fit(d, false);
    for (int a = 0; a < ids.length; a++) {
      if (holds(Rule.IDENTITY) && triangles.differ(d[a][a], 0)) {
        keep(Rule.IDENTITY, Violations.notZero('A', d[a][a]), ids[a]);
      }
      for (int b = 0; b < ids.length; b++) {
        if (holds(Rule.SYMMETRY) && triangles.differ(d[a][b], d[b][a])) {
          MetricViolationException fault = Violations.asymmetry('A', 'B', d[a][b], d[b][a]);
          keep(Rule.SYMMETRY, fault, ids[a], ids[b]);
        }
        for (int c = 0; c < ids.length && holds(Rule.TRIANGLE_INEQUALITY); c++) {
          if (d[a][c] > d[a][b] + d[b][c] && triangles.isBroken(d[a][b], d[b][c], d[a][c])) {
            MetricViolationException fault =
                Violations.triangle('A', 'B', 'C', d[a][b], d[b][c], d[a][c]);
            keep(Rule.TRIANGLE_INEQUALITY, fault, ids[a], ids[b], ids[c]);
          }
        }
      }
    }
  }

  /** A value that is no distance becomes NaN, which breaks no other rule. */
  private double[][] measure(int[] ids) {
    List<T> objects = Arrays.stream(ids).mapToObj(items::get).toList();
    Distances<T> distances = new Distances<>(BuiltIn.storeFor(metric, objects, workers), workers);
    Distances<T>.Ruler ruler = distances.new Ruler();
    double[][] matrix = new double[ids.length][ids.length];
    for (int a = 0; a < ids.length; a++) {
      for (int b = 0; b < ids.length; b++) {
        try {
          matrix[a][b] = ruler.between(a, b);
        } catch (MetricViolationException fault) {
          matrix[a][b] = Double.NaN;
          keep(Rule.NON_NEGATIVITY, fault, ids[a], ids[b]);
        }
      }
    }
    calls += distances.calls();
    return matrix;
  }

  private void keep(Rule rule, MetricViolationException fault, long... ids) {
    breaches.putIfAbsent(
        rule, new Breach(rule, Arrays.stream(ids).boxed().toList(), fault.problem()));
  }
}
