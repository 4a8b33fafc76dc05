package io.sextant.internal.pivot;

import io.sextant.pivot.DistanceOracle;
import io.sextant.pivot.PivotSelector;
import java.util.HashSet;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Checks a selector's arguments and result, so that a mistake in it cannot corrupt an index. */
public record CheckedSelector(PivotSelector selector) implements PivotSelector {
  @Override
  public int[] select(DistanceOracle objects, int count, RandomGenerator random) {
    if (count < 1 || count > objects.size()) {
      throw new IllegalArgumentException(
          "cannot choose " + count + " pivots among " + objects.size() + " objects");
    }
    return checked(selector.select(new CheckedOracle(objects), count, random), count, objects);
  }

  private static int[] checked(int @Nullable [] answer, int count, DistanceOracle objects) {
    if (answer == null || answer.length != count) {
      String given = answer == null ? "null" : Integer.toString(answer.length);
      throw fault("was asked for " + count + " pivots but returned " + given);
    }
    int[] pivots = answer.clone();
    checkNumbers("returned", pivots, objects.size());
    Set<Integer> seen = new HashSet<>();
    for (int pivot : pivots) {
      if (!seen.add(pivot)) {
        throw fault("returned object " + pivot + " twice; pivots must be different objects");
      }
    }
    return pivots;
  }

  private static void checkNumbers(String deed, int[] numbers, int size) {
    for (int number : numbers) {
      if (number < 0 || number >= size) {
        throw fault(deed + " object " + number + ", but its objects are 0 to " + (size - 1));
      }
    }
  }

  private static IllegalArgumentException fault(String what) {
    return new IllegalArgumentException("the pivot selector " + what);
  }

  private record CheckedOracle(DistanceOracle objects) implements DistanceOracle {
    @Override
    public int size() {
      return objects.size();
    }

    @Override
    public double[][] distances(int[] sources, int[] targets) {
      checkNumbers("asked about", sources, size());
      checkNumbers("asked about", targets, size());
      return objects.distances(sources, targets);
    }
  }
}
