package io.sextant.quality;

import io.sextant.embed.Embedding;
import io.sextant.internal.algebra.Ranking;
import io.sextant.internal.pivot.Samples;
import io.sextant.internal.run.Workers;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.quality.Quality.Pair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The true distances from some queries to some objects, measured once, by which any number of
 * embeddings can be judged. The queries search the sampled objects, not all the items. Immutable.
 *
 * {@snippet :
 * QualitySample<String> sample = QualitySample.holdingOut(words, metric, Sampling.defaults());
 * Quality quality = sample.measure(Method.FASTMAP.fit(sample.items(), metric, Fit.to(8)));
 * }
 */
public final class QualitySample<T> {
  private static final int PLOTTED_PAIRS = 2000;

  /** At most one item in this many is held out, so that small data keeps enough to fit. */
  private static final int HELD_OUT_SHARE = 10;

  final Metric<T> metric;
  final Sampling sampling;

  private final List<T> items;
  private final int given;
  private final TrueDistances<T> truth;

  /** The class at each place of the sample, or none at all. */
  private final List<?> classes;

  private final int k;
  private final double radius;

  private QualitySample(
      List<T> items,
      int given,
      TrueDistances<T> truth,
      List<?> classes,
      Metric<T> metric,
      Sampling sampling) {
    this.items = items;
    this.given = given;
    this.truth = truth;
    this.classes = classes;
    this.metric = metric;
    this.sampling = sampling;
    k = Math.min(sampling.k(), truth.otherObjects());
    radius = sampling.radius().orElseGet(() -> medianKthDistance(truth, k));
  }

  /** Draws the queries from the sampled objects, for an embedding that was fitted to all items. */
  public static <T> QualitySample<T> among(
      List<? extends T> items, Metric<T> metric, Sampling sampling) {
    List<T> all = atLeastTwo(items);
    int[] drawn = Samples.draw(all.size(), sampling.objects(), random(sampling));
    int queries = Math.min(sampling.queries(), drawn.length);
    return measuring(all, all, drawn, drawn.length, queries, metric, sampling);
  }

  /** Sets up to a tenth of the items aside as queries. Fit to {@link #items}, which lacks them. */
  public static <T> QualitySample<T> holdingOut(
      List<? extends T> items, Metric<T> metric, Sampling sampling) {
    List<T> all = atLeastTwo(items);
    int queries = Math.clamp(all.size() / HELD_OUT_SHARE, 1, sampling.queries());
    int[] drawn = Samples.draw(all.size(), sampling.objects() + queries, random(sampling));
    int objects = drawn.length - queries;
    BitSet heldOut = new BitSet();
    Arrays.stream(drawn, objects, drawn.length).forEach(heldOut::set);
    List<T> rest =
        IntStream.range(0, all.size()).filter(i -> !heldOut.get(i)).mapToObj(all::get).toList();
    return measuring(rest, all, drawn, objects, queries, metric, sampling);
  }

  /** Draws the queries from a list of their own. */
  public static <T> QualitySample<T> of(
      List<? extends T> items, List<? extends T> queries, Metric<T> metric, Sampling sampling) {
    List<T> data = atLeastTwo(items);
    if (queries.isEmpty()) {
      throw new IllegalArgumentException("measuring quality needs at least one query");
    }
    SplittableRandom random = random(sampling);
    int[] objects = Samples.draw(data.size(), sampling.objects(), random);
    int[] asked = Samples.draw(queries.size(), sampling.queries(), random);
    int[] drawn =
        IntStream.concat(Arrays.stream(objects), Arrays.stream(asked).map(i -> data.size() + i))
            .toArray();
    List<T> all = Stream.<T>concat(data.stream(), queries.stream()).toList();
    try {
      return measuring(data, all, drawn, objects.length, asked.length, metric, sampling);
    } catch (InvalidObjectException fault) {
      long query = fault.position() - data.size();
      throw query < 0 ? fault : fault.at("query", query);
    }
  }

  private static <T> QualitySample<T> measuring(
      List<T> items,
      List<T> all,
      int[] drawn,
      int objects,
      int queries,
      Metric<T> metric,
      Sampling sampling) {
    TrueDistances<T> truth =
        new TrueDistances<>(all, drawn, objects, queries, metric, sampling.execution());
    return new QualitySample<>(items, all.size(), truth, List.of(), metric, sampling);
  }

  private static <T> List<T> atLeastTwo(List<? extends T> items) {
    if (items.size() < 2) {
      throw new IllegalArgumentException(
          "measuring quality needs at least 2 objects, not " + items.size());
    }
    return List.copyOf(items);
  }

  /** A stream apart from that of a fit with the same seed, which would draw the same objects. */
  private static SplittableRandom random(Sampling sampling) {
    return new SplittableRandom(~sampling.seed()).split();
  }

  private static double medianKthDistance(TrueDistances<?> truth, int k) {
    double[] kth =
        IntStream.range(0, truth.queries())
            .mapToDouble(query -> Retrievals.kthLeast(truth.others(query, truth.from(query)), k))
            .toArray();
    return Retrievals.kthLeast(kth, (kth.length + 1) / 2);
  }

  /**
   * Returns a copy that also measures cluster preservation.
   *
   * @param classes one for each item that was given, and then for each query given to {@link #of};
   *     compared by {@code equals}
   */
  public QualitySample<T> withClasses(List<?> classes) {
    if (classes.size() != given) {
      throw new IllegalArgumentException(classes.size() + " classes for " + given + " objects");
    }
    List<?> all = List.copyOf(classes);
    List<?> byPlace =
        IntStream.range(0, truth.members.size())
            .mapToObj(place -> all.get(truth.position(place)))
            .toList();
    return new QualitySample<>(items, given, truth, byPlace, metric, sampling);
  }

  /** Returns what an embedding should be fitted to: all the items, less those held out. */
  public List<T> items() {
    return items;
  }

  /** Returns the number of objects that were drawn. */
  public int objects() {
    return truth.objects;
  }

  /** Returns the number of queries that were drawn. */
  public int queries() {
    return truth.queries();
  }

  /** Returns the neighbours that a query asks for, which small data may have lowered. */
  public int k() {
    return k;
  }

  /** Returns the radius of the range queries. */
  public double radius() {
    return radius;
  }

  /** Returns the cluster preservation ratio of the true distance, to set embeddings' against. */
  public OptionalDouble trueClusterPreservation() {
    return clusterPreservation(truth::from);
  }

  /** Transforms the sample, and compares the embedded distances with the true ones. */
  public Quality measure(Embedding<T> embedding) {
    return measure(embedding, transform(embedding));
  }

  double[][] transform(Embedding<T> embedding) {
    return embedding.transformAll(truth.members, sampling.execution());
  }

  Quality measure(Embedding<T> embedding, double[][] points) {
    IntFunction<double[]> embeddedFrom =
        query ->
            IntStream.range(0, objects())
                .mapToDouble(i -> embedding.distance(points[truth.placeOf(query)], points[i]))
                .toArray();
    Workers workers = new Workers(sampling.execution());
    Deviations deviations = new Deviations(truth.largestFinite());
    Retrievals retrievals = new Retrievals(k, radius);
    List<Pair> pairs = new ArrayList<>();
    SplittableRandom random = random(sampling);
    for (int query = 0; query < queries(); query++) {
      double[] actual = truth.others(query, truth.from(query));
      double[] embedded = truth.others(query, embeddedFrom.apply(query));
      for (int i = 0; i < actual.length; i++) {
        if (Double.isNaN(embedded[i])) {
          throw new IllegalArgumentException("the embedding gave NaN for a distance");
        }
        deviations.add(actual[i], embedded[i]);
      }
      retrievals.add(actual, embedded);
      int due = (int) ((query + 1L) * PLOTTED_PAIRS / queries()) - pairs.size();
      for (int i : Samples.draw(actual.length, due, random)) {
        if (Double.isFinite(actual[i]) && Double.isFinite(embedded[i])) {
          pairs.add(new Pair(actual[i], embedded[i]));
        }
      }
      workers.report("measuring quality", query + 1L, queries());
    }
    return new Quality(
        deviations.distortion(),
        deviations.stress(),
        retrievals.proximityPreservation(),
        clusterPreservation(embeddedFrom),
        retrievals.range(),
        retrievals.nearest(),
        pairs);
  }

  /** A query that is one of the objects counts among its own neighbours, as in its class. */
  private OptionalDouble clusterPreservation(IntFunction<double[]> distancesFrom) {
    if (classes.isEmpty()) {
      return OptionalDouble.empty();
    }
    return IntStream.range(0, queries())
        .mapToObj(query -> classKept(classes.get(truth.placeOf(query)), distancesFrom.apply(query)))
        .flatMapToDouble(OptionalDouble::stream)
        .average();
  }

  /** Returns nothing for a class that none of the objects has. */
  private OptionalDouble classKept(Object own, double[] distances) {
    long size = classes.subList(0, objects()).stream().filter(own::equals).count();
    return Arrays.stream(Ranking.of(distances))
        .limit(size)
        .map(place -> own.equals(classes.get(place)) ? 1 : 0)
        .average();
  }
}
