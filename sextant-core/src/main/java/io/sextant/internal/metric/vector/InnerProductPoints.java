package io.sextant.internal.metric.vector;

import io.sextant.internal.kernel.vector.DistanceKernels;
import io.sextant.internal.kernel.vector.DistanceKernels.Norm;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.ProductPoints;
import io.sextant.internal.storage.Numbers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The points of a store's vectors under the {@link InnerProduct}. */
final class InnerProductPoints<T> implements ProductPoints<T> {
  /** A shorter vector counts as this long, so that underflow in its square does not matter. */
  private static final double SHORTEST = 0x1p-250;

  /** At most one row in so many is an outlier, since every query measures them all. */
  private static final int ROWS_PER_OUTLIER = 256;

  /** Outliers would crowd all other points together if they set the scale. */
  private static final double OUTLIER_RATIO = 2;

  /** Lengths are much alike if the greatest is within this factor of the median. */
  private static final double ALIKE = 1.05;

  /** Raising a row's share of the greatest length to this changes far less than the slack. */
  private static final double LEAST_SHARE = 0x1p-100;

  /**
   * The lengths of the rows. They do not depend on the rows' order, and saved filters rely on this
   * very definition.
   *
   * @param greatest that of the longest row that is not an outlier
   */
  private record Lengths(double median, double greatest) {}

  private final VectorStore<T> store;
  private final int given;
  private volatile @Nullable Lengths lengths;

  InnerProductPoints(VectorStore<T> store) {
    this.store = store;
    given = store.vectors().dimensions();
  }

  private static double lengthOf(double square) {
    return Math.max(SHORTEST, Math.sqrt(square));
  }

  private double square(int row) {
    return store.images().column().getDouble(store.images().start(row));
  }

  private Lengths lengths() {
    Lengths known = lengths;
    if (known == null) {
      known = store.size() == 0 ? new Lengths(1, 1) : measureLengths();
      lengths = known;
    }
    return known;
  }

  /** Counts the rows by the leading bits of their lengths, which takes one pass and no sort. */
  private Lengths measureLengths() {
    // The exponent and three more bits: classes that are at most an eighth wide.
    int shift = 49;
    int[] counts = new int[1 << (Long.SIZE - shift)];
    double[] greatest = new double[counts.length];
    for (int row = 0; row < store.size(); row++) {
      double length = lengthOf(square(row));
      int group = (int) (Double.doubleToRawLongBits(length) >>> shift);
      counts[group]++;
      greatest[group] = Math.max(greatest[group], length);
    }
    double limit = OUTLIER_RATIO * greatest[groupOf(store.size() / ROWS_PER_OUTLIER, counts)];
    return new Lengths(
        greatest[groupOf(store.size() / 2, counts)],
        Arrays.stream(greatest).filter(length -> length <= limit).max().orElse(limit));
  }

  /** Returns the group of the row that has {@code longer} rows above it. */
  private static int groupOf(int longer, int[] counts) {
    int group = counts.length;
    for (int seen = 0; seen <= longer; ) {
      seen += counts[--group];
    }
    return group;
  }

  @Override
  public int dimensions() {
    return given + 1;
  }

  @Override
  public long rowBytes() {
    return store.vectors().rowBytes();
  }

  @Override
  public Optional<DistanceTransform> transform() {
    return Optional.of(transformFor(lengths().median));
  }

  @Override
  public DistanceTransform transformFor(T query) {
    double[] vector = store.vectors().newReader().readQuery(query);
    return transformFor(lengthOf(DistanceKernels.sum(Norm.DOT, vector, vector)));
  }

  private DistanceTransform transformFor(double queryLength) {
    // The product and each squared length are off by less than a rounding for each term, and the
    // points and the transform add a few more.
    return new DistanceTransform.Product(queryLength * lengths().greatest, (given + 16) * 0x1p-51);
  }

  @Override
  public BitSet outliers() {
    double greatest = lengths().greatest;
    BitSet outliers = new BitSet();
    for (int row = 0; row < store.size(); row++) {
      if (lengthOf(square(row)) > greatest) {
        outliers.set(row);
      }
    }
    return outliers;
  }

  @Override
  public void toQuery(double[] point) {
    point[given] = 0;
    unit(point, DistanceKernels.sum(Norm.DOT, point, point));
  }

  @Override
  public Optional<Directions<T>> directions() {
    return lengths().greatest > ALIKE * lengths().median
        ? Optional.of(new ByLength())
        : Optional.empty();
  }

  private final class ByLength implements Directions<T> {
    private final double greatest = lengths().greatest;
    private final Numbers order;

    ByLength() {
      long[] keys = new long[store.size()];
      Arrays.setAll(
          keys, row -> (long) -Float.floatToRawIntBits((float) share(row)) << Integer.SIZE | row);
      Arrays.sort(keys);
      order = Numbers.of(Arrays.stream(keys).mapToInt(key -> (int) key).toArray());
    }

    /** An outlier counts as the shortest of rows. */
    private double share(int row) {
      double share = lengthOf(square(row)) / greatest;
      return lengthOf(square(row)) > greatest ? LEAST_SHARE : Math.max(LEAST_SHARE, share);
    }

    @Override
    public int row(int place) {
      return (int) order.get(place);
    }

    @Override
    public double length(int place) {
      return share(row(place));
    }

    @Override
    public Points<T> unsorted() {
      return InnerProductPoints.this;
    }

    @Override
    public long bytes() {
      return order.bytes();
    }

    @Override
    public int dimensions() {
      return given;
    }

    @Override
    public long rowBytes() {
      return store.vectors().rowBytes();
    }

    /** For estimates alone: that of a typical query and a fairly long row. */
    @Override
    public Optional<DistanceTransform> transform() {
      return Optional.of(transformFor(lengths().median * length(store.size() / 8)));
    }

    @Override
    public Reader<T> newReader() {
      Vectors<T>.Buffer vectors = store.vectors().newReader();
      return new Reader<>() {
        @Override
        public double[] readRow(int place) {
          return unit(vectors.readRow(row(place)), square(row(place)));
        }

        @Override
        public double[] readQuery(T query) {
          double[] vector = vectors.readQuery(query);
          return unit(vector, DistanceKernels.sum(Norm.DOT, vector, vector));
        }
      };
    }
  }

  private static double[] unit(double[] vector, double square) {
    VectorChecks.divide(vector, lengthOf(square));
    return vector;
  }

  @Override
  public Reader<T> newReader() {
    Vectors<T>.Buffer vectors = store.vectors().newReader();
    double greatest = lengths().greatest;
    double[] point = new double[given + 1];
    return new Reader<>() {
      @Override
      public double[] readRow(int row) {
        double square = square(row);
        // An outlier stands in as a vector of zeros.
        double scale = lengthOf(square) > greatest ? 0 : 1 / greatest;
        return write(vectors.readRow(row), scale, Math.max(0, 1 - square * scale * scale));
      }

      @Override
      public double[] readQuery(T query) {
        double[] vector = vectors.readQuery(query);
        return write(vector, 1 / lengthOf(DistanceKernels.sum(Norm.DOT, vector, vector)), 0);
      }

      private double[] write(double[] vector, double scale, double lastSquare) {
        for (int i = 0; i < given; i++) {
          point[i] = vector[i] * scale;
        }
        point[given] = Math.sqrt(lastSquare);
        return point;
      }
    };
  }
}
