package io.sextant.internal.filter.simplex;

import io.sextant.internal.embed.Simplex;
import io.sextant.internal.filter.PivotDistances;
import io.sextant.metric.MetricViolationException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A query's code under the pivots measured so far, and the bounds that follow from it. */
final class QueryCode<T> {
  /** Covers the sums in float, and a row's rounding as far as its code is longer than this one. */
  private static final double SUM_ERROR = 0x1p-16;

  /** Covers the rounding of two codes to float, as a share of the length of one. */
  private static final double CODE_ERROR = 0x1p-22;

  private final SimplexFilter<T> filter;
  private final Simplex simplex;
  private final Simplex.Apex apex;
  private final float[] code;
  private final float[] rowCode;

  final PivotDistances<T> toPivots;

  private @Nullable T query;
  private float ceiling;

  QueryCode(SimplexFilter<T> filter) {
    this.filter = filter;
    simplex = filter.simplex();
    apex = simplex.new Apex();
    code = new float[simplex.pivots()];
    rowCode = new float[code.length];
    toPivots = new PivotDistances<>(filter.pivots(), filter.pivotRows());
  }

  /** Starts on a query, and writes its code under as many pivots as {@code head} has room for. */
  void start(T query, float[] head) {
    this.query = query;
    toPivots.start(query);
    apex.clear();
    extend(head.length);
    System.arraycopy(code, 0, head, 0, head.length);
  }

  int pivotsUsed() {
    return apex.pivots();
  }

  int pivotsLeft() {
    return code.length - apex.pivots();
  }

  /** Measures {@code more} pivots. */
  void extend(int more) {
    for (int i = 0; i < more; i++) {
      if (!apex.add(toPivots.get(apex.pivots()))) {
        throw SimplexFilter.notHilbert(List.of(query()), filter.pivots(), apex.pivots());
      }
    }
    SimplexFilter.write(apex, code);
  }

  /** Returns the squared distance to a row's code, under the pivots used so far. */
  float squareTo(int row) {
    filter.readCode(row, rowCode);
    int last = apex.pivots() - 1;
    double sum = 0;
    for (int axis = 0; axis < last; axis++) {
      double gap = code[axis] - rowCode[axis];
      sum += gap * gap;
    }
    double rest = 0;
    for (int axis = last; axis < code.length; axis++) {
      rest += (double) rowCode[axis] * rowCode[axis];
    }
    double height = Math.sqrt(rest);
    ceiling = (float) (sum + (code[last] + height) * (code[last] + height));
    return (float) (sum + (code[last] - height) * (code[last] - height));
  }

  /** Returns what the last {@link #squareTo} would be if the two heights pointed opposite ways. */
  float ceiling() {
    return ceiling;
  }

  /** Returns the square above which a row is farther than {@code cutoff}. */
  float limit(double cutoff) {
    double radius = cutoff / simplex.unit();
    double reach = (Math.sqrt(radius * radius + lifts(radius)) + slack()) * (1 + SUM_ERROR);
    return (float) (reach * reach);
  }

  /** Returns the {@link #ceiling} below which a row is within {@code cutoff}. */
  float sureLimit(double cutoff) {
    // A far object's code understates its distance.
    double radius = Math.min(cutoff / simplex.unit(), Simplex.FAR / 2);
    double reach = Math.max(0, radius * (1 - SUM_ERROR) - slack());
    return (float) (reach * reach);
  }

  /** Returns a lower bound on the distance of any row at {@code square} or more. */
  double bound(float square) {
    double apart = Math.sqrt(square) * (1 - SUM_ERROR) - slack();
    double left = apart * apart - lifts(apart);
    return apart > 0 && left > 0 ? Math.sqrt(left) * simplex.unit() : 0;
  }

  /** Returns the most that the query and a row within {@code radius} units of it are lifted. */
  private double lifts(double radius) {
    return simplex.lift(apex.radius()) + simplex.lift(apex.radius() + radius);
  }

  private double slack() {
    return CODE_ERROR * apex.norm();
  }

  /** Describes a row that is nearer than its bound. */
  MetricViolationException violationAt(int row) {
    return SimplexFilter.notHilbert(
        List.of(query(), filter.store().get(row)), filter.pivots(), apex.pivots());
  }

  private T query() {
    return Objects.requireNonNull(query);
  }
}
