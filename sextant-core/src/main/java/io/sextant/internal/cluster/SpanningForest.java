package io.sextant.internal.cluster;

import io.sextant.internal.cluster.CondensedTree.Edge;
import io.sextant.internal.filter.Triangles;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.join.JoinSearcher;
import io.sextant.internal.join.Restrictions;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.search.Collector;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A minimum spanning forest of an index's rows under mutual reachability: the greatest of two rows'
 * distance and their core distances. The distance must be symmetric.
 *
 * <p>This is Borůvka's algorithm, in which each round gives every component its lightest edge to
 * another. The lists of nearest rows offer a first such edge. A row searches the index for a
 * lighter one only if its lower bound allows one, and what it learns raises that bound for later
 * rounds. The largest component never searches, since the others will reach it. Rows deep inside a
 * large one would spend their time passing over its own rows, so they search an index of just the
 * others.
 */
final class SpanningForest<T> {
  private static final int[] NONE = {};
  private static final int EARLY_EVERY = 64;
  private static final int PIVOTS = 3;
  private static final int USUAL_SAMPLE = 32;

  private final JoinInput<T> source;
  private final JoinIndex<T> index;
  private final CoreDistances lists;
  private final double[] cores;

  /** By row: no edge to another component is lighter, but for those in its list. */
  private final double[] bounds;

  /** By row: the root of its component, as of this round. */
  private final int[] roots;

  private final UnionFind components;

  // By root: the lightest edge so far.
  private final double[] weights;
  private final int[] sources;
  private final int[] targets;

  private final List<Edge> edges = new ArrayList<>();

  /** The distance calls that other indexes than the given one have made. */
  long callsApart;

  SpanningForest(JoinInput<T> source, JoinIndex<T> index, CoreDistances lists) {
    this.source = source;
    this.index = index;
    this.lists = lists;
    cores = lists.cores;
    bounds = new double[cores.length];
    Arrays.setAll(bounds, row -> Math.max(cores[row], lists.reaches[row]));
    components = new UnionFind(cores.length);
    roots = new int[cores.length];
    weights = new double[cores.length];
    sources = new int[cores.length];
    targets = new int[cores.length];
  }

  /** Returns the forest of all objects. No edge has an infinite weight. */
  List<Edge> betweenObjects() {
    // A copy joins its row at its core distance, unless it is not that near to itself.
    double[] joins = new double[cores.length];
    Arrays.setAll(joins, row -> Math.max(cores[row], lists.toItself[row]));
    List<Edge> forest = new ArrayList<>();
    for (Edge edge : edges()) {
      forest.add(new Edge(index.id(edge.one(), 0), index.id(edge.other(), 0), edge.weight()));
      joins[edge.one()] = Math.min(joins[edge.one()], edge.weight());
      joins[edge.other()] = Math.min(joins[edge.other()], edge.weight());
    }
    for (int row = 0; row < joins.length; row++) {
      for (int copy = 1;
          copy < index.copies(row) && joins[row] < Double.POSITIVE_INFINITY;
          copy++) {
        forest.add(new Edge(index.id(row, 0), index.id(row, copy), joins[row]));
      }
    }
    return forest;
  }

  private List<Edge> edges() {
    for (int round = 1, before = -1; edges.size() > before; round++) {
      before = edges.size();
      Arrays.fill(weights, Double.POSITIVE_INFINITY);
      Arrays.setAll(roots, components::find);
      offerLists();
      int largest = roots.length == 0 ? 0 : roots[0];
      for (int root : roots) {
        largest = components.size(root) > components.size(largest) ? root : largest;
      }
      search(largest, "spanning tree, round " + round);
      for (int root = 0; root < roots.length; root++) {
        // An edge that closes a circle weighs what all of that circle's new edges do, and can go.
        if (root != largest
            && weights[root] < Double.POSITIVE_INFINITY
            && components.link(sources[root], targets[root])) {
          edges.add(new Edge(sources[root], targets[root], weights[root]));
        }
      }
    }
    return edges;
  }

  private void offerLists() {
    for (int row = 0; row < roots.length; row++) {
      int[] others = lists.rows[row];
      boolean useful = false;
      for (int i = 0; i < others.length; i++) {
        if (roots[others[i]] != roots[row]) {
          useful = true;
          offer(row, others[i], lists.distances[row][i]);
        }
      }
      lists.rows[row] = useful ? others : NONE;
    }
  }

  private void offer(int row, int other, double distance) {
    double weight = Math.max(distance, Math.max(cores[row], cores[other]));
    offer(roots[row], row, other, weight);
    offer(roots[other], row, other, weight);
  }

  private void offer(int root, int row, int other, double weight) {
    if (weight < weights[root]) {
      weights[root] = weight;
      sources[root] = row;
      targets[root] = other;
    }
  }

  private void search(int largest, String stage) {
    int[] searching =
        IntStream.range(0, roots.length)
            .filter(row -> roots[row] != largest && mustSearch(row))
            .toArray();
    // Some rows from all over go first, so that the others start with a light edge to beat.
    for (int place = 0, early = 0; place < searching.length; place += EARLY_EVERY, early++) {
      int row = searching[place];
      searching[place] = searching[early];
      searching[early] = row;
    }
    Waste waste = new Waste(searching);
    index
        .batchOfRows(searching.length, step -> searching[step])
        .singly()
        .<Boolean>run(
            stage,
            () ->
                (searcher, step, query) -> {
                  int row = searching[step];
                  if (!waste.repaysIndex[roots[row]]) {
                    long start = System.nanoTime();
                    Lighter lighter =
                        new Lighter(row, other -> other, step <= searching.length / EARLY_EVERY);
                    searcher.asRow(row);
                    lighter.find(searcher, query, index.groupOf(row));
                    waste.add(roots[row], (System.nanoTime() - start) * lighter.ownShare());
                  }
                  return true;
                },
            (_, _) -> {});
    for (int root = 0; root < roots.length; root++) {
      if (waste.repaysIndex[root]) {
        searchAmongOthers(root, searching, stage);
      }
    }
  }

  private boolean mustSearch(int row) {
    return bounds[row] < weights[roots[row]];
  }

  private void searchAmongOthers(int root, int[] searching, String stage) {
    int[] own =
        Arrays.stream(searching).filter(row -> roots[row] == root && mustSearch(row)).toArray();
    int[] light =
        IntStream.range(0, roots.length)
            .filter(row -> roots[row] != root && cores[row] < weights[root])
            .filter(row -> index.groupOf(row) == index.groupOf(root))
            .toArray();
    int[] others = own.length == 0 ? NONE : withinReach(own, light, weights[root]);
    if (others.length == 0) {
      return;
    }
    JoinIndex<T> apart =
        new JoinIndex<>(
            new JoinInput<>(objectsOf(others), Ids.from(0, others.length), source.config(), null),
            Restrictions.NONE,
            // A k-d tree is the quickest to build, and is chosen only for many queries.
            index.isOneTree() ? others.length : own.length,
            SearchGoal.EVERYTHING.withK(1),
            index.workers().silent().execution());
    apart
        .batchOf(objectsOf(own))
        .singly()
        .<Boolean>run(
            stage,
            () ->
                (searcher, step, query) -> {
                  new Lighter(own[step], row -> others[apart.id(row, 0)], true)
                      .find(searcher, query, 0);
                  return true;
                },
            (_, _) -> {});
    callsApart +=
        apart.statistics(0).buildDistanceCalls() + apart.statistics(0).searchDistanceCalls();
  }

  /** Leaves out those others that a few pivots prove to be beyond {@code reach} of all own rows. */
  private int[] withinReach(int[] own, int[] others, double reach) {
    Metric<T> metric = source.config().metric();
    int[] left = others;
    for (int i = 0; i < PIVOTS && metric.facts().contains(Fact.TRIANGLE_INEQUALITY); i++) {
      T pivot = objectOf(own[(int) ((2L * i + 1) * own.length / (2 * PIVOTS))]);
      IntToDoubleFunction away = row -> metric.distance(pivot, objectOf(row));
      double farthest = Arrays.stream(own).mapToDouble(away).max().orElseThrow();
      double[] usual =
          IntStream.iterate(
                  0, row -> row < roots.length, row -> row + 1 + roots.length / USUAL_SAMPLE)
              .mapToDouble(away)
              .toArray();
      Triangles triangles = Triangles.fit(new double[][] {usual}, false);
      callsApart += own.length + usual.length + left.length;
      left =
          Arrays.stream(left)
              .filter(row ->
                  !(triangles.lowerBound(triangles.gap(away.applyAsDouble(row), 0, farthest))
                      > reach))
              .toArray();
    }
    return left;
  }

  private T objectOf(int row) {
    return source.objects().get(index.id(row, 0));
  }

  private List<T> objectsOf(int[] rows) {
    return Arrays.stream(rows).mapToObj(this::objectOf).toList();
  }

  /** Times what each component's searches lose on its own rows. Racing threads may drop a term. */
  private final class Waste {
    final boolean[] repaysIndex = new boolean[roots.length];
    private final float[] nanos = new float[roots.length];
    private final int[] done = new int[roots.length];
    private final int[] all = new int[roots.length];

    /** Under a user's function another index would cost calls, and spare none. */
    private final double price =
        source.config().metric() instanceof BuiltIn
            ? (double) index.statistics(0).buildTime().toNanos()
            : Double.POSITIVE_INFINITY;

    Waste(int[] searching) {
      Arrays.stream(searching).forEach(row -> all[roots[row]]++);
    }

    void add(int root, double lost) {
      nanos[root] += (float) lost;
      done[root]++;
      // A pause of the JVM must not decide, so an eighth of the price is lost first.
      if (nanos[root] > price / 8 && nanos[root] / done[root] * (all[root] - done[root]) > price) {
        repaysIndex[root] = true;
      }
    }
  }

  private synchronized double weightOf(int root) {
    return weights[root];
  }

  /** One row's search for an edge that is lighter than its component's. */
  private final class Lighter implements Collector {
    private final int row;

    /** Maps the searched index's rows to the forest's. */
    private final IntUnaryOperator rowOf;

    private final boolean early;
    private double best;
    private int target = -1;
    private int offered;
    private int ownOffered;

    Lighter(int row, IntUnaryOperator rowOf, boolean early) {
      this.early = early;
      this.row = row;
      this.rowOf = rowOf;
      best = weightOf(roots[row]);
    }

    void find(JoinSearcher<T> searcher, T query, int group) {
      if (isDone()) {
        return;
      }
      searcher.offer(query, group, other -> mayBeLighter(rowOf.applyAsInt(other)) ? 1 : 0, this);
      bounds[row] = Math.max(bounds[row], best);
      if (target >= 0) {
        synchronized (SpanningForest.this) {
          offer(row, target, best);
        }
      }
    }

    private boolean mayBeLighter(int other) {
      offered++;
      ownOffered += roots[other] == roots[row] ? 1 : 0;
      return roots[other] != roots[row] && cores[other] < best;
    }

    double ownShare() {
      return (double) ownOffered / Math.max(1, offered);
    }

    @Override
    public double cutoff() {
      return Math.clamp(Math.nextDown(best), 0, index.radius());
    }

    @Override
    public boolean wantsNearFirst() {
      return early || best == Double.POSITIVE_INFINITY;
    }

    @Override
    public boolean isDone() {
      return best <= bounds[row];
    }

    @Override
    public void collect(int found, double distance) {
      int other = rowOf.applyAsInt(found);
      double weight = Math.max(distance, Math.max(cores[row], cores[other]));
      if (weight < best) {
        best = weight;
        target = other;
      }
    }
  }
}
