package io.sextant.cli;

import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.SubstitutionMatrix;
import io.sextant.metric.VectorType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A distance that the options name, before the data has settled the type of its objects. */
interface MetricChoice {
  /** Returns the kinds of object that it measures. */
  List<DataType<?>> types();

  /** Returns the metric for one of the {@link #types}, where sequences count as text. */
  <T> Metric<T> metricFor(DataType<T> type);

  /** A metric of the catalogue, with its parameters. */
  record Named(String text, @Nullable SubstitutionMatrix matrix) implements MetricChoice {
    @Override
    public List<DataType<?>> types() {
      return WrongCall.ifRefused(() -> Metrics.describe(text).types());
    }

    @Override
    public <T> Metric<T> metricFor(DataType<T> type) {
      // Before the data is read, a metric that estimates from it stands as fitted to none.
      return WrongCall.ifRefused(() ->
          matrix == null
              ? Metrics.named(Metrics.fitted(text, VectorType.DOUBLES, List.of()), type)
              : Metrics.named(text, type, matrix));
    }
  }
}
