package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.filter.mvp.TreeShape;
import io.sextant.pivot.PivotSelector;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * What {@link io.sextant.IndexBuilder} was told. The settings do not conflict with each other.
 *
 * @param plan the plan that was forced, or that another setting implies
 * @param expectedRadius infinite if it is not known
 * @param selector throws rather than return anything but the different rows that it was asked for
 * @param memoryBudget the most bytes to keep beside the objects and their ids
 * @param buildCallBudget the most distance calls that the build may make
 */
public record BuildSettings(
    Plan plan,
    OptionalLong expectedQueries,
    double expectedRadius,
    OptionalInt pivots,
    Optional<PivotSelector> selector,
    TreeShape treeShape,
    OptionalLong memoryBudget,
    OptionalLong buildCallBudget,
    boolean mergeEqual,
    long seed) {
  public static final BuildSettings DEFAULTS =
      automatic(OptionalLong.empty(), Double.POSITIVE_INFINITY, OptionalLong.empty(), 0);

  /** Says that a forced plan cannot be built. */
  public static final class RefusedPlanException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    RefusedPlanException(String message) {
      super(message);
    }
  }

  /** Returns the bytes left for key tables, beside a filter that has {@code taken} some. */
  public long keyBudget(long taken) {
    return memoryBudget.isPresent()
        ? memoryBudget.getAsLong() - taken
        : Runtime.getRuntime().maxMemory() / 4;
  }

  /** Refuses the plan unless {@code condition} holds. */
  public void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new RefusedPlanException("the " + plan + " plan " + otherwise);
    }
  }

  /** Returns the settings for an inner index over coordinates, which sees the same queries. */
  public BuildSettings forPoints() {
    return automatic(expectedQueries, Double.POSITIVE_INFINITY, OptionalLong.empty(), seed);
  }

  /** Returns the settings for an inner index over one field of a sum. */
  public BuildSettings forField(double radius, OptionalLong budget) {
    return automatic(expectedQueries, radius, budget, seed);
  }

  private static BuildSettings automatic(
      OptionalLong expectedQueries, double radius, OptionalLong memoryBudget, long seed) {
    return new BuildSettings(
        Plan.AUTO,
        expectedQueries,
        radius,
        OptionalInt.empty(),
        Optional.empty(),
        TreeShape.DEFAULT,
        memoryBudget,
        OptionalLong.empty(),
        false,
        seed);
  }
}
