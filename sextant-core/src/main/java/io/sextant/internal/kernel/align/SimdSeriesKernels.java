package io.sextant.internal.kernel.align;

import static io.sextant.internal.kernel.Lanes.DOUBLES;

import io.sextant.internal.storage.Column;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;

final class SimdSeriesKernels implements SeriesKernels {
  static final SeriesKernels INSTANCE = new SimdSeriesKernels();

  private static final int LANES = DOUBLES.length();

  /** How much each lane's cell is further ahead in its row than in its column. */
  private static final double[] LEADS = {0, 2, 4, 6, 8, 10, 12, 14};

  private SimdSeriesKernels() {}

  @Override
  public void fill(StepCosts costs, Diagonal diagonal, int from, int to) {
    switch (costs.rule()) {
      case ERP -> erp(costs.gap(), diagonal, from, to);
      case MSM -> msm(costs.penalty(), diagonal, from, to);
      case TWED -> twed(costs.penalty(), costs.stiffness(), diagonal, from, to);
      case DTW -> dtw(diagonal, from, to);
      case FRECHET -> frechet(diagonal, from, to);
    }
  }

  private static void erp(double gap, Diagonal d, int from, int to) {
    double[] a = d.a[0];
    double[] b = d.b[0];
    for (int i = from; i <= to; i += LANES) {
      DoubleVector x = load(a, i);
      DoubleVector y = load(b, i + d.shift);
      DoubleVector paired = load(d.before, i - 1).add(x.sub(y).abs());
      DoubleVector skipsA = load(d.last, i - 1).add(x.sub(all(gap)).abs());
      DoubleVector skipsB = load(d.last, i).add(y.sub(all(gap)).abs());
      min(min(paired, skipsA), skipsB).intoArray(d.next, i);
    }
  }

  private static void msm(double penalty, Diagonal d, int from, int to) {
    double[] a = d.a[0];
    double[] b = d.b[0];
    DoubleVector zero = all(0);
    for (int i = from; i <= to; i += LANES) {
      DoubleVector x = load(a, i);
      DoubleVector y = load(b, i + d.shift);
      DoubleVector apart = x.sub(y);
      DoubleVector riseA = x.sub(load(a, i - 1));
      DoubleVector fallB = load(b, i + d.shift + 1).sub(y);
      // Held between 0 and the gap to the other series, a move is just its overshoot.
      DoubleVector low = min(apart, zero);
      DoubleVector high = apart.sub(low);
      DoubleVector skipA = min(max(riseA, low), high).abs().add(all(penalty));
      DoubleVector skipB = min(max(fallB, low), high).abs().add(all(penalty));
      DoubleVector best = min(load(d.before, i - 1).add(apart.abs()), load(d.last, i).add(skipB));
      min(best, load(d.last, i - 1).add(skipA)).intoArray(d.next, i);
    }
  }

  private static void twed(double penalty, double stiffness, Diagonal d, int from, int to) {
    double[] a = d.a[0];
    double[] b = d.b[0];
    for (int i = from; i <= to; i += LANES) {
      DoubleVector x = load(a, i);
      DoubleVector y = load(b, i + d.shift);
      DoubleVector previousX = load(a, i - 1);
      DoubleVector previousY = load(b, i + d.shift + 1);
      DoubleVector delay = load(LEADS, 0).add(all(d.lead(i))).abs().mul(all(stiffness));
      DoubleVector pair = x.sub(y).abs().add(previousX.sub(previousY).abs()).add(delay);
      DoubleVector skipsA = load(d.last, i - 1).add(x.sub(previousX).abs().add(all(penalty)));
      DoubleVector skipsB = load(d.last, i).add(y.sub(previousY).abs().add(all(penalty)));
      min(min(load(d.before, i - 1).add(pair), skipsA), skipsB).intoArray(d.next, i);
    }
  }

  private static void dtw(Diagonal d, int from, int to) {
    double[] a = d.a[0];
    double[] b = d.b[0];
    for (int i = from; i <= to; i += LANES) {
      DoubleVector apart = load(a, i).sub(load(b, i + d.shift));
      DoubleVector best = min(min(load(d.before, i - 1), load(d.last, i - 1)), load(d.last, i));
      best.add(apart.mul(apart)).intoArray(d.next, i);
    }
  }

  private static void frechet(Diagonal d, int from, int to) {
    for (int i = from; i <= to; i += LANES) {
      DoubleVector square = all(0);
      for (int axis = 0; axis < d.a.length; axis++) {
        DoubleVector apart = load(d.a[axis], i).sub(load(d.b[axis], i + d.shift));
        square = square.add(apart.mul(apart));
      }
      DoubleVector best = min(min(load(d.before, i - 1), load(d.last, i - 1)), load(d.last, i));
      max(best, square).intoArray(d.next, i);
    }
  }

  @Override
  public Optional<LaneTable> newLaneTable(StepCosts costs, int axes) {
    return Optional.of(new SimdLaneTable(costs, axes));
  }

  @Override
  public double nearestSquare(double[][] a, int i, double[][] b, int from, int to, double enough) {
    DoubleVector least = all(Double.POSITIVE_INFINITY);
    for (int j = from; j < to; j += LANES) {
      DoubleVector square = all(0);
      for (int axis = 0; axis < a.length; axis++) {
        DoubleVector apart = all(a[axis][i]).sub(load(b[axis], j));
        square = square.add(apart.mul(apart));
      }
      if (square.compare(VectorOperators.LE, all(enough)).anyTrue()) {
        return enough;
      }
      least = min(least, square);
    }
    return least.reduceLanes(VectorOperators.MIN);
  }

  @Override
  public double squaresOutside(Column column, long at, int count, double[] lows, double[] highs) {
    MemorySegment numbers = column.slice(at, (long) count * Double.BYTES);
    DoubleVector sum = all(0);
    for (int i = 0; i < count; i += LANES) {
      DoubleVector number = load(numbers, i);
      DoubleVector outside = number.sub(min(max(number, load(lows, i)), load(highs, i)));
      sum = sum.add(outside.mul(outside));
    }
    return sum.reduceLanes(VectorOperators.ADD);
  }

  @Override
  public void raiseToGaps(double value, Column column, long at, int count, double[] out) {
    MemorySegment numbers = column.slice(at, (long) count * Double.BYTES);
    for (int i = 0; i < count; i += LANES) {
      DoubleVector gap = load(numbers, i).sub(all(value)).abs();
      max(load(out, i), gap).intoArray(out, i);
    }
  }

  private static DoubleVector load(double[] values, int at) {
    return DoubleVector.fromArray(DOUBLES, values, at);
  }

  private static DoubleVector load(MemorySegment numbers, int at) {
    return DoubleVector.fromMemorySegment(DOUBLES, numbers, (long) at * Double.BYTES, Column.ORDER);
  }

  private static DoubleVector all(double value) {
    return DoubleVector.broadcast(DOUBLES, value);
  }

  // Java's min and max spend several instructions on NaN and -0, which do not matter here.
  private static DoubleVector min(DoubleVector a, DoubleVector b) {
    return a.blend(b, b.lt(a));
  }

  private static DoubleVector max(DoubleVector a, DoubleVector b) {
    return a.blend(b, a.lt(b));
  }
}
