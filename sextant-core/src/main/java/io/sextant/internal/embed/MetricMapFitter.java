package io.sextant.internal.embed;

import static io.sextant.internal.embed.Simplex.square;

import io.sextant.internal.algebra.Ranking;
import io.sextant.internal.pivot.Distances;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/** Finds MetricMap's axes and references from all the distances within a small sample. */
public final class MetricMapFitter {
  /** A reference must add at least this share of what the most independent vector would. */
  private static final double INDEPENDENT = 0.9;

  /** A part of an orthogonal matrix with a smaller singular value counts as singular. */
  private static final double SINGULAR = 0.1;

  private final boolean positiveOnly;
  private final int origin;

  /** The sample's rows, without the origin. Vectors are numbered by their place here. */
  private final int[] others;

  private final double[] lengths;

  /** The matrix M of equation 12, divided by {@link #unit} so that nothing overflows. */
  private final DMatrixRMaj products;

  private final double unit;

  /** The kept eigenvalues of {@link #products}, by falling size. */
  private final double[] values;

  /** Their eigenvectors, as columns. */
  private final DMatrixRMaj vectors;

  /** The places in {@link #others} of the references. */
  private int[] chosen;

  /**
   * Measures a sample and decomposes its dot products.
   *
   * @param central whether the origin is the sample's most central row, or else its first
   * @param probes some rows that show what a usual distance is, in case the sample's are all tiny
   */
  public MetricMapFitter(
      Distances<?> distances,
      int[] sample,
      boolean central,
      int[] probes,
      int dimensions,
      boolean positiveOnly) {
    this.positiveOnly = positiveOnly;
    double[][] squares = squares(distances, sample);
    int first = central ? mostCentral(squares) : 0;
    // A lone object is measured against itself, so that there is a matrix.
    int[] places =
        IntStream.range(0, sample.length).filter(i -> i != first || sample.length == 1).toArray();
    origin = sample[first];
    others = Arrays.stream(places).map(place -> sample[place]).toArray();
    lengths = Arrays.stream(places).mapToDouble(place -> squares[first][place]).toArray();
    chosen = IntStream.range(0, others.length).toArray();
    unit = Math.max(Rounding.LEAST_SQUARE, Arrays.stream(lengths).max().orElseThrow());
    products = new DMatrixRMaj(others.length, others.length);
    for (int i = 0; i < others.length; i++) {
      for (int j = 0; j <= i; j++) {
        double between = squares[places[i]][places[j]];
        products.set(i, j, MetricMapAxes.product(lengths[i], lengths[j], between) / unit);
        products.set(j, i, products.get(i, j));
      }
    }
    EigenDecomposition_F64<DMatrixRMaj> eigen = decompose(products);
    double[] all = Arrays.stream(chosen).mapToDouble(i -> eigen.getEigenvalue(i).real).toArray();
    int[] kept = largest(all, dimensions, usualSquare(distances, origin, probes) / unit);
    values = Arrays.stream(kept).mapToDouble(i -> all[i]).toArray();
    vectors = new DMatrixRMaj(others.length, kept.length);
    for (int axis = 0; axis < kept.length; axis++) {
      CommonOps_DDRM.insert(eigen.getEigenVector(kept[axis]), vectors, 0, axis);
    }
  }

  /**
   * Chooses the references, and returns the mapping from the distances to them.
   *
   * @param orthogonal whether the whole sample stays as references
   * @param truncates whether a negative squared distance gives 0
   */
  public MetricMapAxes fit(boolean orthogonal, boolean truncates) {
    // The first coordinates of the full mapping. They also avoid a singular matrix (section 6.3).
    DMatrixRMaj inverse = CommonOps_DDRM.transpose(vectors, null);
    if (!orthogonal && values.length > 0) {
      int[] spanning = spanning();
      DMatrixRMaj part = new DMatrixRMaj(values.length, values.length);
      for (int i = 0; i < spanning.length; i++) {
        CommonOps_DDRM.insert(CommonOps_DDRM.extractRow(vectors, spanning[i], null), part, i, 0);
      }
      if (Arrays.stream(SingularOps_DDRM.singularValues(part)).allMatch(v -> v > SINGULAR)
          && CommonOps_DDRM.invert(part)) {
        inverse = part;
        chosen = spanning;
      }
    }

    int[] axes =
        IntStream.range(0, values.length).filter(axis -> isCoordinate(values[axis])).toArray();
    // Objects that are all alike still get one axis, on which they lie at 0.
    double[] signs = new double[Math.max(1, axes.length)];
    double[][] weights = new double[signs.length][chosen.length];
    for (int i = 0; i < axes.length; i++) {
      signs[i] = values[axes[i]];
      double length = Math.sqrt(Math.abs(signs[i])) * Math.sqrt(unit);
      for (int reference = 0; reference < chosen.length; reference++) {
        weights[i][reference] = inverse.get(axes[i], reference) / length;
      }
    }
    return new MetricMapAxes(
        orthogonal,
        truncates,
        signs,
        Arrays.stream(chosen).mapToDouble(place -> lengths[place]).toArray(),
        weights);
  }

  /** Returns the rows of the references that {@link #fit} chose, the origin first. */
  public int[] references() {
    return IntStream.concat(IntStream.of(origin), Arrays.stream(chosen).map(i -> others[i]))
        .toArray();
  }

  static EigenDecomposition_F64<DMatrixRMaj> decompose(DMatrixRMaj symmetric) {
    EigenDecomposition_F64<DMatrixRMaj> eigen =
        DecompositionFactory_DDRM.eig(symmetric.numRows, true, true);
    if (!eigen.decompose(symmetric.copy())) {
      throw new IllegalStateException("the eigenvalues did not converge; try another seed");
    }
    return eigen;
  }

  static double[][] squares(Distances<?> distances, int[] sample) {
    double[][] squares = new double[sample.length][sample.length];
    distances
        .workers()
        .forEach(
            "fitting",
            sample.length,
            () -> {
              Distances<?>.Ruler ruler = distances.new Ruler();
              return (from, to) -> {
                for (int i = from; i < to; i++) {
                  ruler.measure(sample[i], sample, i, squares[i]);
                  for (int j = 0; j < i; j++) {
                    squares[i][j] = Rounding.squared(squares[i][j]);
                    squares[j][i] = squares[i][j];
                  }
                }
              };
            });
    return squares;
  }

  /** The least sum of squared distances marks the object nearest the centre of gravity (7.3). */
  private static int mostCentral(double[][] squares) {
    double[] sums = Arrays.stream(squares).mapToDouble(row -> Arrays.stream(row).sum()).toArray();
    return Ranking.of(sums)[0];
  }

  /** Returns the size below which rounding could swamp an eigenvalue, in units of {@code unit}. */
  static double leastEigenvalue(double largest, double usual, double unit) {
    double noise = Math.max(Math.abs(largest), usual) / square(Rounding.SAFE_AXIS_RATIO);
    return Math.max(noise, Rounding.LEAST_SQUARE / unit);
  }

  static double usualSquare(Distances<?> distances, int origin, int[] probes) {
    double[] measured = distances.distances(new int[] {origin}, probes)[0];
    Arrays.sort(measured);
    return Rounding.squared(measured[(measured.length - 1) * 3 / 4]);
  }

  /** Returns the places of the largest eigenvalues, without those that rounding could swamp. */
  private int[] largest(double[] all, int most, double usual) {
    int[] order = Ranking.of(Arrays.stream(all).map(value -> -Math.abs(value)).toArray());

    double least = leastEigenvalue(all[order[0]], usual, unit);
    int count = 0;
    // A negative axis that is left out still needs its reference, or it would leak into the others.
    for (int axes = 0;
        axes < most && count < all.length && Math.abs(all[order[count]]) >= least;
        count++) {
      axes += isCoordinate(all[order[count]]) ? 1 : 0;
    }
    return Arrays.copyOf(order, count);
  }

  private boolean isCoordinate(double eigenvalue) {
    return eigenvalue > 0 || !positiveOnly;
  }

  /**
   * Takes one vector for each axis, first those whose length the axes keep best, and passes over
   * any that is close to a combination of the ones taken (section 6.3). The test is on the rows
   * that are to be inverted, and a strict one, since the inverse magnifies what the axes leave out.
   */
  private int[] spanning() {
    int[] preferred = Ranking.of(Arrays.stream(chosen).mapToDouble(this::lengthLost).toArray());
    DMatrixRMaj[] rests = CommonOps_DDRM.rowsToVector(vectors, null);
    int[] taken = new int[values.length];
    for (int i = 0; i < taken.length; i++) {
      double[] sizes = Arrays.stream(rests).mapToDouble(NormOps_DDRM::fastNormF).toArray();
      double least = INDEPENDENT * Arrays.stream(sizes).max().orElseThrow();
      taken[i] = Arrays.stream(preferred).filter(p -> sizes[p] >= least).findFirst().orElseThrow();
      DMatrixRMaj direction = rests[taken[i]].copy();
      NormOps_DDRM.normalizeF(direction);
      for (DMatrixRMaj rest : rests) {
        CommonOps_DDRM.addEquals(rest, -CommonOps_DDRM.dot(rest, direction), direction);
      }
    }
    return taken;
  }

  private double lengthLost(int place) {
    double lost = products.get(place, place);
    for (int axis = 0; axis < values.length; axis++) {
      lost -= values[axis] * square(vectors.get(place, axis));
    }
    return Math.abs(lost);
  }
}
