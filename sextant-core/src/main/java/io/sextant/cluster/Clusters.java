package io.sextant.cluster;

import io.sextant.Index;
import io.sextant.Search;
import io.sextant.internal.cluster.ClusterJob;
import io.sextant.internal.index.segment.Ids;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each object's cluster. Immutable.
 *
 * {@snippet :
 * Clusters groups = Clusters.leader(words, 1);
 * List<String> deduped = groups.kept(dictionary);
 * }
 *
 * <p>Every object is in one cluster, and every cluster has one of its objects as its
 * representative. Clusters are numbered from 0 in the order of their representatives' ids. {@link
 * Clustering} defines the rules, and also takes plain collections, a similarity and keys.
 */
public final class Clusters {
  /** The arrays go by an object's place among these. */
  private final Ids ids;

  private final int[] clusterOf;
  private final double[] distances;
  private final int[] representatives;
  private final int[] sizes;
  private final @Nullable BitSet cores;
  private final ClusterStatistics statistics;

  Clusters(ClusterJob.Outcome outcome, Ids ids) {
    this.ids = ids;
    int[] chosen = outcome.assignment().representatives();
    distances = outcome.assignment().distances();
    cores = outcome.cores();
    statistics = outcome.statistics();
    representatives = IntStream.range(0, chosen.length).filter(id -> chosen[id] == id).toArray();
    clusterOf = new int[chosen.length];
    for (int cluster = 0; cluster < representatives.length; cluster++) {
      clusterOf[representatives[cluster]] = cluster;
    }
    sizes = new int[representatives.length];
    for (int id = 0; id < chosen.length; id++) {
      clusterOf[id] = clusterOf[chosen[id]];
      sizes[clusterOf[id]]++;
    }
  }

  /** Clusters an index by the {@linkplain Clustering#leader leader} rule. */
  public static Clusters leader(Index<?> index, double radius) {
    return within(index, radius).leader();
  }

  /** Finds an index's connected {@linkplain Clustering#components components}. */
  public static Clusters components(Index<?> index, double radius) {
    return within(index, radius).components();
  }

  /** Clusters an index by {@linkplain Clustering#butina Butina's} rule. */
  public static Clusters butina(Index<?> index, double radius) {
    return within(index, radius).butina();
  }

  /** Clusters an index by the {@linkplain Clustering#directional(long[]) directional} rule. */
  public static Clusters directional(Index<?> index, double radius, long[] counts) {
    return within(index, radius).directional(counts);
  }

  /** Clusters an index by {@linkplain Clustering#dbscan DBSCAN}. */
  public static Clusters dbscan(Index<?> index, double radius, int minPoints) {
    return within(index, radius).dbscan(minPoints);
  }

  /**
   * Clusters an index by {@linkplain Clustering#hdbscan HDBSCAN}, with as many points for a core.
   */
  public static Clusters hdbscan(Index<?> index, int minClusterSize) {
    return within(index, Double.POSITIVE_INFINITY).hdbscan(minClusterSize, minClusterSize);
  }

  private static Clustering<?> within(Index<?> index, double radius) {
    return Clustering.of(index, Search.within(radius));
  }

  /** Returns the number of objects. */
  public long objects() {
    return clusterOf.length;
  }

  /** Returns the number of clusters, those of one object included. */
  public long count() {
    return representatives.length;
  }

  /** Returns the number of an object's cluster. */
  public long cluster(long id) {
    return clusterOf[checked(id)];
  }

  /** Returns the id of the object that represents an object's cluster. */
  public long representative(long id) {
    return ids.get(representatives[clusterOf[checked(id)]]);
  }

  /** Returns whether an object represents its cluster, so that a dedupe keeps it. */
  public boolean isRepresentative(long id) {
    return representative(id) == id;
  }

  /**
   * Returns {@code metric.distance(representative, object)}, or 0 for a representative. Under a
   * rule that chains, it may exceed the radius.
   */
  public double distance(long id) {
    return distances[checked(id)];
  }

  /** Returns the number of objects in an object's cluster. */
  public long size(long id) {
    return sizes[clusterOf[checked(id)]];
  }

  /**
   * Returns whether DBSCAN found an object to be a core. HDBSCAN counts all but noise, and other
   * rules none.
   */
  public boolean isCore(long id) {
    int at = checked(id);
    return cores != null && cores.get(at);
  }

  /** Returns whether DBSCAN or HDBSCAN found an object to be noise. Other rules have no noise. */
  public boolean isNoise(long id) {
    return size(id) == 1 && cores != null && !isCore(id);
  }

  /** Returns the representatives' ids, which rise, by cluster. */
  public long[] representatives() {
    return Arrays.stream(representatives).mapToLong(ids::get).toArray();
  }

  /**
   * Returns the representatives among {@code records}, which has an entry for each object, in the
   * order of the ids.
   */
  public <R> List<R> kept(List<R> records) {
    if (records.size() != clusterOf.length) {
      throw new IllegalArgumentException(
          "there are " + records.size() + " records for " + clusterOf.length + " objects");
    }
    List<R> byId = new ArrayList<>(records);
    return Arrays.stream(representatives).mapToObj(byId::get).toList();
  }

  /** Returns each cluster's ids, which rise. */
  public long[][] members() {
    long[][] members = Arrays.stream(sizes).mapToObj(long[]::new).toArray(long[][]::new);
    int[] filled = new int[sizes.length];
    for (int id = 0; id < clusterOf.length; id++) {
      members[clusterOf[id]][filled[clusterOf[id]]++] = ids.get(id);
    }
    return members;
  }

  /** Returns what the run took. */
  public ClusterStatistics statistics() {
    return statistics;
  }

  private int checked(long id) {
    int place = ids.placeOf(id);
    if (place < 0) {
      throw new IndexOutOfBoundsException("no object has the id " + id);
    }
    return place;
  }
}
