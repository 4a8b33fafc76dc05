package io.sextant.internal.pivot;

import io.sextant.pivot.DistanceOracle;
import io.sextant.pivot.PivotSelector;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Farthest-first traversal: starts anywhere, and goes on to the object that is farthest from all
 * those taken. It finds the corners of the data.
 */
public final class FarthestFirst implements PivotSelector {
  @Override
  public int[] select(DistanceOracle objects, int count, RandomGenerator random) {
    return traverse(objects, count, count - 1, random, (_, _) -> {});
  }

  /**
   * Takes {@code count} objects.
   *
   * @param measured how many of them to measure against all objects; the last need not be
   * @param receiver receives those distances, and their source's place in the traversal
   */
  static int[] traverse(
      DistanceOracle objects,
      int count,
      int measured,
      RandomGenerator random,
      ObjIntConsumer<double[]> receiver) {
    int[] all = IntStream.range(0, objects.size()).toArray();
    double[] toNearest = new double[all.length];
    Arrays.fill(toNearest, Double.POSITIVE_INFINITY);
    int[] taken = new int[count];
    int next = random.nextInt(all.length);
    for (int place = 0; place < count; place++) {
      taken[place] = next;
      // Below any distance, so that it is not taken again even among equal objects.
      toNearest[next] = -1;
      if (place < measured) {
        double[] distances = objects.distances(new int[] {next}, all)[0];
        receiver.accept(distances, place);
        for (int i = 0; i < all.length; i++) {
          toNearest[i] = Math.min(toNearest[i], distances[i]);
        }
        next = 0;
        for (int i = 1; i < all.length; i++) {
          next = toNearest[i] > toNearest[next] ? i : next;
        }
      }
    }
    return taken;
  }
}
