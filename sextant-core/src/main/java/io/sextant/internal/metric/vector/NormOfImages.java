package io.sextant.internal.metric.vector;

import io.sextant.internal.metric.Gauge;
import java.util.Optional;

/** A measure that maps each vector to another of its length, and takes a norm between those. */
abstract class NormOfImages implements Measure {
  private final Minkowski norm;

  NormOfImages(double p) {
    norm = new Minkowski(p);
  }

  @Override
  public final int imageLength(int dimensions) {
    return dimensions;
  }

  @Override
  public final boolean measuresImages() {
    return true;
  }

  @Override
  public final double distance(double[] a, double[] imageA, double[] b, double[] imageB) {
    return norm.distance(imageA, imageB);
  }

  @Override
  public final Ruler newRuler(Vectors<?> vectors, Vectors<?> images) {
    Ruler ruler = norm.newRuler(images, images);
    return new Ruler() {
      @Override
      public void bind(double[] vector, double[] image) {
        ruler.bind(image, image);
      }

      @Override
      public double distance(int row, double limit) {
        return ruler.distance(row, limit);
      }
    };
  }

  @Override
  public final Optional<Gauge> gauge(int dimensions) {
    return norm.gauge(dimensions);
  }

  @Override
  public final boolean isTight(int dimensions) {
    return norm.isTight(dimensions);
  }
}
