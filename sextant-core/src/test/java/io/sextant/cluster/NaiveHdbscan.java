package io.sextant.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** HDBSCAN from the top down, over a full matrix and with no spanning tree. */
final class NaiveHdbscan {
  /** Each row's representative. */
  final int[] representatives;

  /** Whether two stabilities were so near that rounding may decide between them. */
  boolean isClose;

  /** The least level at which two rows are connected. */
  private final double[][] levels;

  private final int least;

  NaiveHdbscan(int size, ToDoubleBiFunction<Integer, Integer> distance, int least, int minPoints) {
    this.least = least;
    levels = new double[size][size];
    double[] cores = new double[size];
    for (int row = 0; row < size; row++) {
      int a = row;
      Arrays.setAll(
          levels[a],
          b -> a == b ? 0 : Math.min(distance.applyAsDouble(a, b), distance.applyAsDouble(b, a)));
      cores[a] =
          Arrays.stream(levels[a])
              .sorted()
              .skip(minPoints - 1)
              .findFirst()
              .orElse(Double.POSITIVE_INFINITY);
    }
    for (int a = 0; a < size; a++) {
      for (int b = 0; b < size; b++) {
        levels[a][b] = a == b ? -1 : Math.max(levels[a][b], Math.max(cores[a], cores[b]));
      }
    }
    for (double[] via : levels) {
      int middle = Arrays.asList(levels).indexOf(via);
      for (double[] from : levels) {
        for (int b = 0; b < size; b++) {
          from[b] = Math.min(from[b], Math.max(from[middle], via[b]));
        }
      }
    }
    representatives = IntStream.range(0, size).toArray();
    choose(IntStream.range(0, size).boxed().toList(), Double.NaN);
  }

  /** Returns the best stability in a cluster. That of all rows has no birth, and so never wins. */
  private double choose(List<Integer> members, double birth) {
    double stability = 0;
    double density = 0;
    List<List<Integer>> parts = members.size() < least ? List.of() : List.of(members);
    while (parts.size() == 1) {
      List<Integer> rows = parts.getFirst();
      double level = rows.stream().mapToDouble(b -> levels[rows.getFirst()][b]).max().orElseThrow();
      density = 1 / level;
      parts =
          new ArrayList<>(
              rows.stream()
                  .collect(
                      Collectors.groupingBy(
                          a -> rows.stream().filter(b -> levels[a][b] < level).findFirst()))
                  .values());
      parts.removeIf(part -> part.size() < least);
      int leaving = rows.size() - (parts.size() == 1 ? parts.getFirst().size() : 0);
      stability += leaving * (density - birth);
    }
    double inside = 0;
    for (List<Integer> part : parts) {
      inside += choose(part, density);
    }
    isClose |= Math.abs(stability - inside) < 1e-9 * inside;
    if (!Double.isNaN(birth) && stability >= inside) {
      members.forEach(row -> representatives[row] = members.getFirst());
    }
    return Math.max(stability, inside);
  }
}
