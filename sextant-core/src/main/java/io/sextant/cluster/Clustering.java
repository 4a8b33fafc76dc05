package io.sextant.cluster;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Search;
import io.sextant.internal.cluster.ClusterJob;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.join.Restrictions;
import io.sextant.internal.metric.NegativeDistances;
import io.sextant.internal.search.SearchGoal;
import io.sextant.join.MatchKeys;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Objects, and what makes two of them neighbours; a rule then forms the {@link Clusters}.
 * Immutable: each setting returns a changed copy, and each rule runs anew.
 *
 * {@snippet :
 * Clustering.of(names, Metrics.levenshtein(), Search.within(2)).same(countries).leader();
 * }
 *
 * <p>An object's <em>neighbours</em> are the other objects that a search for it finds, and that the
 * keys allow. No rule holds the list of pairs, and none depends on the plan or the threads. A rule
 * throws what a build and a search of an {@link Index} throw.
 */
public final class Clustering<T> {
  private final JoinInput<T> source;
  private final double radius;
  private final Restrictions restrictions;
  private final Execution execution;
  private final int @Nullable [] preference;

  private Clustering(
      JoinInput<T> source,
      double radius,
      Restrictions restrictions,
      Execution execution,
      int @Nullable [] preference) {
    this.preference = preference;
    this.source = source;
    this.radius = radius;
    this.restrictions = restrictions;
    this.execution = execution;
  }

  /**
   * Starts on the objects of an index.
   *
   * @param search a radius or a least similarity, with no k and no predicate
   */
  public static <T> Clustering<T> of(Index<T> index, Search search) {
    return of(index.joinInput(), search);
  }

  /** Starts on plain items, for which each rule builds only as much of an index as saves time. */
  public static <T> Clustering<T> of(
      Collection<? extends T> items, Metric<T> metric, Search search) {
    return of(items, Index.builder(metric), search);
  }

  /** Starts on plain items with no radius, as for {@link #hdbscan}. */
  public static <T> Clustering<T> of(Collection<? extends T> items, Metric<T> metric) {
    return of(items, metric, Search.within(Double.POSITIVE_INFINITY));
  }

  /** Starts on plain items, under a builder's settings. */
  public static <T> Clustering<T> of(
      Collection<? extends T> items, IndexBuilder<T> builder, Search search) {
    return of(builder.joinInput(items), search);
  }

  private static <T> Clustering<T> of(JoinInput<T> source, Search search) {
    NegativeDistances.refuse(source.config().metric(), "a clustering");
    SearchGoal goal = search.goal(source.config().metric().facts());
    if (goal.k() != SearchGoal.UNLIMITED || goal.accepted() != null) {
      throw new IllegalArgumentException(
          "clusters go by a radius or a similarity, and take no k and no predicate on ids");
    }
    Execution execution = search.executionOr(source.config().execution());
    return new Clustering<>(source, goal.radius(), Restrictions.NONE, execution, null);
  }

  /**
   * Lets only objects with equal keys be neighbours, which also saves work. It replaces an earlier
   * call; for several columns, make each key a list.
   *
   * @param keys one for each object, in the order of the ids; null is a key like any other
   */
  public Clustering<T> same(List<?> keys) {
    return keys(new MatchKeys(Objects.requireNonNull(keys, "keys"), List.of()));
  }

  /**
   * Lets only objects with unequal keys be neighbours. Two with one key can still meet in a
   * cluster, through a third. Keys are as for {@link #same}. Up to five calls add up: neighbours
   * must then differ in each.
   */
  public Clustering<T> different(List<?> keys) {
    return keys(new MatchKeys(null, List.of(keys)));
  }

  /** Applies {@link #same} and {@link #different} to all these keys at once. */
  public Clustering<T> keys(MatchKeys keys) {
    return new Clustering<>(
        source, radius, restrictions.and(keys, objects(), keys, objects()), execution, preference);
  }

  /** Sets threads, progress and cancellation, in place of the search's, index's or builder's. */
  public Clustering<T> using(Execution other) {
    return new Clustering<>(
        source, radius, restrictions, Objects.requireNonNull(other, "execution"), preference);
  }

  /**
   * Lets the member with the highest score represent each cluster, the earliest on a tie. {@link
   * #leader} takes the objects in that order; the other rules form the same clusters as without.
   *
   * @param scores one for each object, in the order of the ids; NaN is below all others
   */
  public Clustering<T> preferring(double[] scores) {
    if (scores.length != objects()) {
      throw new IllegalArgumentException(
          "there are " + scores.length + " scores for " + objects() + " objects");
    }
    // Negated, so that they sort from the highest down with NaN last. The sum makes -0 into 0.
    double[] keys = Arrays.stream(scores).map(score -> -score + 0.0).toArray();
    double[] sorted = keys.clone();
    Arrays.sort(sorted);
    long[] entries = new long[keys.length];
    Arrays.setAll(
        entries, id -> ((long) Arrays.binarySearch(sorted, keys[id]) << Integer.SIZE) + id);
    Arrays.sort(entries);
    int[] order = Arrays.stream(entries).mapToInt(entry -> (int) entry).toArray();
    return new Clustering<>(source, radius, restrictions, execution, order);
  }

  /**
   * Lets each object, in the order of the ids, join the nearest earlier representative that has it
   * as a neighbour (the earliest on a tie), or else become one. Clusters cannot chain.
   */
  public Clusters leader() {
    return new Clusters(job().leader(), source.ids());
  }

  /** Puts together all that a chain of neighbours connects. The first object represents them. */
  public Clusters components() {
    return new Clusters(job().components(), source.ids());
  }

  /**
   * Takes the objects by falling number of neighbours (the earliest on a tie). One that is still
   * free becomes a representative, and takes all its free neighbours. Nothing is counted again.
   */
  public Clusters butina() {
    return new Clusters(job().butina(), source.ids());
  }

  /** As {@link #directional(long[])} with a count of 1 for each object, as for raw reads. */
  public Clusters directional() {
    long[] ones = new long[objects()];
    Arrays.fill(ones, 1);
    return directional(ones);
  }

  /**
   * Lets frequent objects absorb rare ones, as UMI-tools does. Neighbours at distance 0 first pool
   * their counts, and stay together. A count of a absorbs a neighbour's count of b if {@code a >= 2
   * * b - 1}. Taken by falling count (the earliest on a tie), an object that is still free becomes
   * a representative, and takes all the free ones that a chain of such steps reaches.
   *
   * @param counts one for each object, in the order of the ids, each at least 1
   */
  public Clusters directional(long[] counts) {
    if (counts.length != objects()) {
      throw new IllegalArgumentException(
          "there are " + counts.length + " counts for " + objects() + " objects");
    }
    for (int id = 0; id < counts.length; id++) {
      if (counts[id] < 1) {
        throw new IllegalArgumentException(
            "the count of item " + id + " must be at least 1, not " + counts[id]);
      }
    }
    return new Clusters(job().directional(counts), source.ids());
  }

  /**
   * Runs DBSCAN. An object is a core if it and its neighbours are at least {@code minPoints}. Cores
   * that a chain of neighbouring cores connects form a cluster, which the first of them represents.
   * Any other neighbour of a core joins the nearest such core (the earliest on a tie). The rest are
   * noise, each a cluster of its own.
   */
  public Clusters dbscan(int minPoints) {
    if (minPoints < 1) {
      throw new IllegalArgumentException("minPoints must be at least 1, not " + minPoints);
    }
    return new Clusters(job().dbscan(minPoints), source.ids());
  }

  /**
   * Runs HDBSCAN, which finds clusters of any density and so needs no radius; objects beyond a
   * given one count as infinitely far apart. The core distances and the spanning tree are exact,
   * and clusters are chosen by excess of mass, as in scikit-learn. Equal distances count as one
   * level, so the order of the objects changes nothing. The first member represents a cluster, and
   * each noise object itself. A distance that differs by direction counts as the lesser of the two.
   *
   * @param minPoints an object's core distance holds so many objects, itself included
   * @throws IllegalArgumentException if there are keys that must {@linkplain #different differ}
   */
  public Clusters hdbscan(int minClusterSize, int minPoints) {
    if (minClusterSize < 2 || minPoints < 1) {
      throw new IllegalArgumentException(
          "a cluster needs at least 2 objects, and a core at least 1");
    } else if (restrictions.hasLabels()) {
      throw new IllegalArgumentException("hdbscan takes no keys that must differ");
    }
    return new Clusters(job().hdbscan(minClusterSize, minPoints), source.ids());
  }

  private int objects() {
    return source.objects().size();
  }

  private ClusterJob<T> job() {
    return new ClusterJob<>(source, restrictions, radius, execution, preference);
  }
}
