package io.sextant.internal.cluster;

import io.sextant.cluster.ClusterStatistics;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.join.Restrictions;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.SearchGoal;
import io.sextant.join.JoinStatistics;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of one rule. Create it on the calling thread. */
public final class ClusterJob<T> {
  /**
   * What a run found.
   *
   * @param cores the ids of DBSCAN's core objects, or of all but HDBSCAN's noise; else null
   */
  public record Outcome(
      Assignment assignment, @Nullable BitSet cores, ClusterStatistics statistics) {}

  private final JoinInput<T> source;
  private final Restrictions restrictions;
  private final double radius;
  private final Execution execution;

  /** The ids from the most wanted representative to the least, or null for each rule's own. */
  private final int @Nullable [] preference;

  private final long started = System.nanoTime();

  /** The work of the graphs that are done with, and of distances to representatives. */
  private long searchCalls;

  private long buildCalls;
  private Duration buildTime = Duration.ZERO;

  public ClusterJob(
      JoinInput<T> source, Restrictions restrictions, double radius, Execution execution) {
    this(source, restrictions, radius, execution, null);
  }

  public ClusterJob(
      JoinInput<T> source,
      Restrictions restrictions,
      double radius,
      Execution execution,
      int @Nullable [] preference) {
    this.preference = preference;
    this.source = source;
    this.restrictions = restrictions;
    this.radius = radius;
    this.execution = execution;
  }

  public Outcome leader() {
    Graph<T> graph = graph(1);
    int[] order =
        preference != null ? preference : IntStream.range(0, graph.index.objects()).toArray();
    return outcome(graph, Cover.leader(graph, order), null);
  }

  public Outcome butina() {
    Graph<T> graph = graph(2);
    Assignment covered = Cover.butina(graph);
    return outcome(
        graph, preference == null ? covered : measure(graph, covered.representatives()), null);
  }

  public Outcome components() {
    Graph<T> graph = graph(1);
    return outcome(graph, measure(graph, Links.components(graph)), null);
  }

  /** Returns for each object the first id of its connected component, and measures no more. */
  public int[] firstOfComponents() {
    return Links.components(graph(1));
  }

  public Outcome dbscan(int minPoints) {
    Graph<T> graph = graph(Dbscan.PASSES);
    Dbscan dbscan = new Dbscan(graph, minPoints);
    return outcome(graph, measure(graph, dbscan.representatives()), dbscan.cores());
  }

  public Outcome hdbscan(int minClusterSize, int minPoints) {
    SearchGoal goal =
        SearchGoal.EVERYTHING.withRadius(radius).withK(CoreDistances.neighbours(minPoints));
    JoinInput<T> input = symmetric(source);
    JoinIndex<T> index =
        new JoinIndex<>(input, restrictions, source.objects().size(), goal, execution);
    CoreDistances lists = new CoreDistances(index, minPoints);
    SpanningForest<T> forest = new SpanningForest<>(input, index, lists);
    int[] labels = CondensedTree.labels(index.objects(), forest.betweenObjects(), minClusterSize);
    searchCalls += forest.callsApart;
    int[] firsts = new int[labels.length];
    int[] groups = new int[labels.length];
    BitSet members = new BitSet();
    for (int id = labels.length - 1; id >= 0; id--) {
      if (labels[id] != CondensedTree.NOISE) {
        members.set(id);
        firsts[labels[id]] = id;
      }
    }
    Arrays.setAll(groups, id -> members.get(id) ? firsts[labels[id]] : id);
    Graph<T> graph = new Graph<>(index, _ -> 1, passes(1));
    return outcome(graph, measure(graph, groups), members);
  }

  /** A distance that may differ by direction counts as the lesser, which only a scan can find. */
  private static <T> JoinInput<T> symmetric(JoinInput<T> given) {
    Metric<T> metric = given.config().metric();
    if (JoinIndex.isSymmetric(metric) || metric.facts().contains(Fact.TRIANGLE_INEQUALITY)) {
      return given;
    }
    Metric<T> lesser =
        Metric.nonMetric((a, b) -> Math.min(metric.distance(a, b), metric.distance(b, a)));
    lesser =
        metric.facts().contains(Fact.THREAD_SAFE) ? lesser.declaring(Fact.THREAD_SAFE) : lesser;
    IndexConfig<T> config =
        new IndexConfig<>(lesser, null, BuildSettings.DEFAULTS, given.config().execution());
    return new JoinInput<>(given.objects(), given.ids(), config, null);
  }

  public Outcome directional(long[] counts) {
    Passes passes = passes(2);
    int[] pools = pool(passes);
    long[] weights = Directional.weights(pools, counts);
    Graph<T> graph = graph(radius, id -> weights[id], passes);
    return outcome(graph, measure(graph, Directional.representatives(graph, pools, weights)), null);
  }

  /** Pools by distance, since which equal objects an index merges depends on its settings. */
  private int[] pool(Passes passes) {
    Graph<T> equal = graph(0, _ -> 1, passes);
    int[] pools = Links.components(equal);
    account(equal);
    return pools;
  }

  private Passes passes(int count) {
    return new Passes(execution.progress(), count, source.objects().size());
  }

  private Graph<T> graph(int passes) {
    return graph(radius, _ -> 1, passes(passes));
  }

  private Graph<T> graph(double within, IntToLongFunction weightOfId, Passes passes) {
    JoinIndex<T> index =
        JoinIndex.within(source, restrictions, within, execution.withProgress(passes));
    return new Graph<>(index, weightOfId, passes);
  }

  /** Hands each group over to its most wanted member. */
  private int[] preferred(int[] groups) {
    if (preference == null) {
      return groups;
    }
    int[] best = new int[groups.length];
    for (int rank = preference.length - 1; rank >= 0; rank--) {
      best[groups[preference[rank]]] = preference[rank];
    }
    return Arrays.stream(groups).map(group -> best[group]).toArray();
  }

  /** Measures each object from its representative, which a chain may have put at any distance. */
  private Assignment measure(Graph<T> graph, int[] groups) {
    int[] representatives = preferred(groups);
    JoinIndex<T> index = graph.index;
    Workers workers = index.workers().silent();
    Distances<T> objects = Distances.unpacked(source.objects(), source.config().metric(), workers);
    Assignment assignment = new Assignment(representatives, new double[representatives.length]);
    workers.forEach(
        Passes.UNNAMED,
        index.rows(),
        () -> {
          Distances<T>.Ruler ruler = objects.new Ruler();
          return (from, to) -> {
            for (int row = from; row < to; row++) {
              measureRow(index, row, ruler, assignment);
            }
          };
        });
    searchCalls += objects.calls();
    return assignment;
  }

  /** A row's objects are equal, so a run of them with one representative takes one call. */
  private void measureRow(JoinIndex<T> index, int row, Distances<T>.Ruler ruler, Assignment into) {
    int measuredFrom = -1;
    double distance = 0;
    for (int copy = 0; copy < index.copies(row); copy++) {
      int id = index.id(row, copy);
      int representative = into.representatives()[id];
      if (representative != id) {
        if (representative != measuredFrom) {
          distance = ruler.between(representative, id);
          measuredFrom = representative;
        }
        into.distances()[id] = distance;
      }
    }
  }

  private JoinStatistics account(Graph<T> graph) {
    JoinStatistics work = graph.index.statistics(0);
    buildCalls += work.buildDistanceCalls();
    buildTime = buildTime.plus(work.buildTime());
    searchCalls += work.searchDistanceCalls();
    return work;
  }

  private Outcome outcome(Graph<T> graph, Assignment assignment, @Nullable BitSet cores) {
    JoinStatistics last = account(graph);
    Duration searchTime = Duration.ofNanos(System.nanoTime() - started).minus(buildTime);
    return new Outcome(
        assignment,
        cores,
        new ClusterStatistics(
            last.plan(), last.bytes(), buildCalls, searchCalls, buildTime, searchTime));
  }
}
