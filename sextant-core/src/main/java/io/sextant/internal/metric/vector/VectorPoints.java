package io.sextant.internal.metric.vector;

import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Points;
import java.util.Optional;

/** The points of a store's vectors, as its measure makes them. */
record VectorPoints<T>(VectorStore<T> store) implements Points<T> {
  @Override
  public int dimensions() {
    return store.measured().dimensions();
  }

  @Override
  public long rowBytes() {
    return store.measured().rowBytes();
  }

  @Override
  public Optional<DistanceTransform> transform() {
    return store.measure().transform(dimensions());
  }

  @Override
  public boolean isTight() {
    return store.measure().isTight(dimensions());
  }

  @Override
  public Reader<T> newReader() {
    VectorDistance measure = store.measure();
    Vectors<T>.Buffer vectors = store.vectors().newReader();
    Vectors<double[]>.Buffer images = store.images().newReader();
    double[] queryImage = new double[store.images().dimensions()];
    return new Reader<>() {
      @Override
      public double[] readRow(int row) {
        double[] image = images.readRow(row);
        return measure.measuresImages() ? image : toPoint(vectors.readRow(row), image);
      }

      @Override
      public double[] readQuery(T query) {
        double[] vector = vectors.readQuery(query);
        double[] image = store.imageOf(vector, queryImage);
        return measure.measuresImages() ? image : toPoint(vector, image);
      }

      private double[] toPoint(double[] vector, double[] image) {
        measure.toPoint(vector, image);
        return vector;
      }
    };
  }
}
