package io.sextant.embed;

import io.sextant.internal.embed.Batches;
import io.sextant.internal.embed.Mapping;
import io.sextant.internal.embed.ReferenceDistances;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.MetricWorkers;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.text.Cleaning;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.run.Execution;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A built-in embedding that places an object by its distances to some reference objects. */
public abstract class FittedEmbedding<T> implements Embedding<T> {
  final Mapping mapping;

  /** Set once, as a model is loaded. */
  volatile Cleaning cleaning = Cleaning.NONE;

  private final Metric<T> metric;
  private final List<T> references;
  private final Store<T> store;
  private final long fitCalls;
  private final double @Nullable [][] fittedPoints;
  private final LongAdder transformCalls = new LongAdder();

  FittedEmbedding(
      Metric<T> metric,
      List<? extends T> references,
      Mapping mapping,
      long fitCalls,
      double @Nullable [][] fittedPoints) {
    this.metric = metric;
    this.references = List.copyOf(references);
    this.mapping = mapping;
    this.fitCalls = fitCalls;
    this.fittedPoints = fittedPoints;
    store = BuiltIn.storeFor(metric, this.references, Workers.ofThisThread());
  }

  /** Returns the true distance. */
  public final Metric<T> metric() {
    return metric;
  }

  /** Returns the objects that others are measured against. */
  public final List<T> references() {
    return references;
  }

  /**
   * Returns the coordinates of the objects that were fitted, in their order, if fitting had to work
   * them out. They are what {@link #transform} gives. The arrays are not copied.
   */
  public final Optional<double[][]> fittedPoints() {
    return Optional.ofNullable(fittedPoints);
  }

  /**
   * Returns this embedding as one that can back an exact index, if it is that for its metric. Like
   * the metric, it takes texts as they are, even if this is a model that ignores case.
   */
  public final Optional<ContractiveEmbedding<T>> asContractive() {
    Set<Fact> facts = new HashSet<>(metric.facts());
    if (Requirement.HILBERT_SPACE.isMetBy(metric)) {
      facts.add(Fact.EMBEDS_IN_HILBERT_SPACE);
    }
    if (!mapping.isContractive(facts)) {
      return Optional.empty();
    }
    return Optional.of(
        new ContractiveView<>(
            cleaning.isNone()
                ? this
                : ModelKind.of(this).restorer().restore(metric, references, mapping.state())));
  }

  @Override
  public final int dimensions() {
    return mapping.dimensions();
  }

  @Override
  public final double[] transform(T object) {
    return newTransformer().apply(object);
  }

  @Override
  public final double[][] transformAll(Collection<? extends T> objects, Execution execution) {
    Workers workers = MetricWorkers.of(metric, execution);
    return Batches.map(objects, workers, this::newTransformer);
  }

  /** Maps one reference, so that a saved state that does not match the references fails at once. */
  final void checkState() {
    if (!references.isEmpty()) {
      ReferenceDistances<T> distances = new ReferenceDistances<>(store);
      distances.bind(references.getFirst());
      mapping.map(distances, new double[dimensions()]);
    } else if (dimensions() > 0) {
      throw new IllegalArgumentException("there are axes, but no references");
    }
  }

  private Function<T, double[]> newTransformer() {
    ReferenceDistances<T> distances = new ReferenceDistances<>(store);
    return object -> {
      distances.bind(cleaning.apply(object));
      double[] point = new double[dimensions()];
      mapping.map(distances, point);
      transformCalls.add(distances.calls());
      return point;
    };
  }

  @Override
  public final double distance(double[] a, double[] b) {
    if (a.length != dimensions() || b.length != dimensions()) {
      throw new IllegalArgumentException(
          "the points have " + a.length + " and " + b.length + " coordinates, not " + dimensions());
    }
    return mapping.distance(a, b);
  }

  @Override
  public final Metric<double[]> pointMetric() {
    return mapping.isEuclidean() ? Metrics.euclidean() : Embedding.super.pointMetric();
  }

  @Override
  public final long fitCalls() {
    return fitCalls;
  }

  @Override
  public final long transformCalls() {
    return transformCalls.sum();
  }
}
