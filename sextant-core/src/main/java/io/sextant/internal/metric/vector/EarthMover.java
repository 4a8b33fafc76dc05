package io.sextant.internal.metric.vector;

import io.sextant.internal.metric.Identity;
import io.sextant.metric.VectorType;

/** The earth mover's distance on a line: Manhattan distance between cumulative shares. */
final class EarthMover extends NormOfImages {
  EarthMover() {
    super(1);
  }

  @Override
  public void map(double[] vector, double[] image) {
    double total = Coordinates.totalOfHistogram(vector);
    double sum = 0;
    for (int i = 0; i < vector.length; i++) {
      sum += vector[i];
      image[i] = sum / total;
    }
  }

  @Override
  public Identity identity(VectorType<?> type) {
    return Identity.named("emd", type);
  }
}
