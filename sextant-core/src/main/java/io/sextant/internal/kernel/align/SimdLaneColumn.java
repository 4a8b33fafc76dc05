package io.sextant.internal.kernel.align;

import static io.sextant.internal.kernel.Lanes.FLOATS;

import io.sextant.internal.kernel.Lanes;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/**
 * A column of a {@link SimdLaneTable}, which is overwritten by the next one. Its cell for the
 * query's point r, from 1, lies at position r + 1, and position 0 is never reached.
 */
final class SimdLaneColumn {
  static final int LANES = FLOATS.length();

  /** The query's points, each at the position of its cell. Zeros come before the first. */
  float[] query = {};

  /** The lanes' numbers, by point, then axis, then lane. Point 0 is all zeros. */
  float[] series = {};

  float[] cells = {};

  private final StepCosts costs;
  private final int axes;

  SimdLaneColumn(StepCosts costs, int axes) {
    this.costs = costs;
    this.axes = axes;
  }

  /**
   * Fills positions {@code from} to {@code to}, inclusive, of a column. The first cell follows the
   * one at {@code corner} by a pair, and the one at {@code above} by a skip in the query.
   */
  void fill(int column, int from, int to, int corner, int above) {
    switch (costs.rule()) {
      case ERP -> erp(column, from, to, corner, above);
      case MSM -> msm(column, from, to, corner, above);
      case TWED -> twed(column, from, to, corner, above);
      case DTW -> dtw(column, from, to, corner, above);
      case FRECHET -> frechet(column, from, to, corner, above);
    }
  }

  private void erp(int column, int from, int to, int corner, int above) {
    float gap = (float) costs.gap();
    FloatVector y = load(series, column);
    FloatVector skipY = y.sub(all(gap)).abs();
    FloatVector diagonal = load(cells, corner);
    FloatVector cell = load(cells, above);
    for (int i = from; i <= to; i++) {
      FloatVector old = load(cells, i);
      FloatVector x = all(query[i]);
      FloatVector best = min(diagonal.add(x.sub(y).abs()), old.add(skipY));
      cell = min(best, cell.add(x.sub(all(gap)).abs()));
      cell.intoArray(cells, i * LANES);
      diagonal = old;
    }
  }

  private void msm(int column, int from, int to, int corner, int above) {
    FloatVector penalty = all((float) costs.penalty());
    FloatVector y = load(series, column);
    FloatVector fallY = load(series, column - 1).sub(y);
    FloatVector diagonal = load(cells, corner);
    FloatVector cell = load(cells, above);
    for (int i = from; i <= to; i++) {
      FloatVector old = load(cells, i);
      FloatVector apart = all(query[i]).sub(y);
      FloatVector size = apart.abs();
      IntVector sign = apart.reinterpretAsInts().and(Integer.MIN_VALUE);
      FloatVector skipX = within(flip(all(query[i] - query[i - 1]), sign), size).add(penalty);
      FloatVector skipY = within(flip(fallY, sign), size).add(penalty);
      cell = min(min(diagonal.add(size), old.add(skipY)), cell.add(skipX));
      cell.intoArray(cells, i * LANES);
      diagonal = old;
    }
  }

  private void twed(int column, int from, int to, int corner, int above) {
    float penalty = (float) costs.penalty();
    float stiffness = (float) costs.stiffness();
    FloatVector y = load(series, column);
    FloatVector previousY = load(series, column - 1);
    FloatVector skipY = y.sub(previousY).abs().add(all(penalty));
    FloatVector diagonal = load(cells, corner);
    FloatVector cell = load(cells, above);
    FloatVector lead = all(from - 1 - column);
    for (int i = from; i <= to; i++) {
      FloatVector old = load(cells, i);
      FloatVector x = all(query[i]);
      FloatVector previousX = all(query[i - 1]);
      FloatVector pair = x.sub(y).abs().add(previousX.sub(previousY).abs());
      FloatVector paired = diagonal.add(Lanes.multiplyAdd(lead.abs(), all(stiffness), pair));
      cell = min(min(paired, old.add(skipY)), cell.add(x.sub(previousX).abs().add(all(penalty))));
      cell.intoArray(cells, i * LANES);
      diagonal = old;
      lead = lead.add(all(1));
    }
  }

  private void dtw(int column, int from, int to, int corner, int above) {
    FloatVector y = load(series, column);
    FloatVector diagonal = load(cells, corner);
    FloatVector cell = load(cells, above);
    for (int i = from; i <= to; i++) {
      FloatVector old = load(cells, i);
      FloatVector apart = all(query[i]).sub(y);
      cell = min(min(diagonal, old), cell).add(apart.mul(apart));
      cell.intoArray(cells, i * LANES);
      diagonal = old;
    }
  }

  private void frechet(int column, int from, int to, int corner, int above) {
    FloatVector diagonal = load(cells, corner);
    FloatVector cell = load(cells, above);
    for (int i = from; i <= to; i++) {
      FloatVector old = load(cells, i);
      FloatVector square = all(0);
      for (int axis = 0; axis < axes; axis++) {
        FloatVector apart = all(query[i * axes + axis]).sub(load(series, column * axes + axis));
        square = Lanes.multiplyAdd(apart, apart, square);
      }
      cell = max(min(min(diagonal, old), cell), square);
      cell.intoArray(cells, i * LANES);
      diagonal = old;
    }
  }

  static FloatVector load(float[] values, int position) {
    return FloatVector.fromArray(FLOATS, values, position * LANES);
  }

  static FloatVector all(float value) {
    return FloatVector.broadcast(FLOATS, value);
  }

  private static FloatVector flip(FloatVector value, IntVector sign) {
    return value.reinterpretAsInts().lanewise(VectorOperators.XOR, sign).reinterpretAsFloats();
  }

  private static FloatVector within(FloatVector value, FloatVector most) {
    return value.reinterpretAsInts().max(0).min(most.reinterpretAsInts()).reinterpretAsFloats();
  }

  // Floats from 0 up are ordered as their bits are, and ints compare in one quick instruction.
  private static FloatVector min(FloatVector a, FloatVector b) {
    return a.reinterpretAsInts().min(b.reinterpretAsInts()).reinterpretAsFloats();
  }

  private static FloatVector max(FloatVector a, FloatVector b) {
    return a.reinterpretAsInts().max(b.reinterpretAsInts()).reinterpretAsFloats();
  }
}
