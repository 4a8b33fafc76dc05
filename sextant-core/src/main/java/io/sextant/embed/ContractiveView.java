package io.sextant.embed;

import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.util.Collection;
import java.util.Optional;

/** A built-in embedding that has been found contractive under its metric. */
record ContractiveView<T>(FittedEmbedding<T> fitted) implements ContractiveEmbedding<T> {
  @Override
  public Optional<FittedEmbedding<T>> asFitted() {
    return Optional.of(fitted);
  }

  @Override
  public Metric<T> metric() {
    return fitted.metric();
  }

  @Override
  public int dimensions() {
    return fitted.dimensions();
  }

  @Override
  public double[] transform(T object) {
    return fitted.transform(object);
  }

  @Override
  public double[][] transformAll(Collection<? extends T> objects, Execution execution) {
    return fitted.transformAll(objects, execution);
  }

  @Override
  public double distance(double[] a, double[] b) {
    return fitted.distance(a, b);
  }

  @Override
  public Metric<double[]> pointMetric() {
    return fitted.pointMetric();
  }

  @Override
  public long fitCalls() {
    return fitted.fitCalls();
  }

  @Override
  public long transformCalls() {
    return fitted.transformCalls();
  }
}
