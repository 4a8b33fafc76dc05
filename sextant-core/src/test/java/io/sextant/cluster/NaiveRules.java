package io.sextant.cluster;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * The rules as their definitions read, over a full matrix. Each returns every row's representative.
 *
 * @param allowed whether the restrictions let two rows match
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record NaiveRules(double[][] distances, double radius, BiPredicate<Integer, Integer> allowed) {
  private static final int NONE = -1;

  int[] leader() {
    return leader(rows());
  }

  int[] leader(List<Integer> order) {
    int[] result = unassigned();
    for (int row : order) {
      result[row] = nearestOrSelf(row, order.stream().filter(r -> result[r] == r).toList());
    }
    return result;
  }

  int[] components() {
    return flood(rows(), (a, b) -> near(a, b) || near(b, a));
  }

  int[] butina() {
    long[] neighbours = rows().stream().mapToLong(this::neighbours).toArray();
    int[] result = unassigned();
    for (int centre : falling(neighbours)) {
      if (result[centre] == NONE) {
        result[centre] = centre;
        rows().stream()
            .filter(row -> result[row] == NONE && near(centre, row))
            .forEach(row -> result[row] = centre);
      }
    }
    return result;
  }

  int[] directional(long[] counts) {
    int[] pool = new NaiveRules(distances, 0, allowed).components();
    long[] pooled = new long[counts.length];
    for (int a : rows()) {
      pooled[a] = rows().stream().filter(b -> pool[a] == pool[b]).mapToLong(b -> counts[b]).sum();
    }
    return flood(
        falling(pooled),
        (a, b) ->
            pool[a] == pool[b]
                || (near(a, b) && pooled[a] >= 2 * pooled[b] - 1)
                || (near(b, a) && pooled[a] == 1 && pooled[b] == 1));
  }

  int[] dbscan(int minPoints) {
    List<Integer> cores = rows().stream().filter(row -> isCore(row, minPoints)).toList();
    boolean[] core = new boolean[distances.length];
    cores.forEach(row -> core[row] = true);
    int[] result = flood(cores, (a, b) -> core[b] && (near(a, b) || near(b, a)));
    for (int row : rows()) {
      if (!core[row]) {
        int nearest = nearestOrSelf(row, cores);
        result[row] = nearest == row ? row : result[nearest];
      }
    }
    return result;
  }

  boolean isCore(int row, int minPoints) {
    return 1 + neighbours(row) >= minPoints;
  }

  private boolean near(int from, int to) {
    return from != to && distances[from][to] <= radius && allowed.test(from, to);
  }

  private long neighbours(int row) {
    return IntStream.range(0, distances.length).filter(other -> near(row, other)).count();
  }

  private int nearestOrSelf(int row, List<Integer> candidates) {
    int best = row;
    for (int other : candidates) {
      if (near(other, row) && (best == row || distances[other][row] < distances[best][row])) {
        best = other;
      }
    }
    return best;
  }

  /** Gives each seed in turn all that it can reach and no earlier seed has. */
  private int[] flood(List<Integer> seeds, BiPredicate<Integer, Integer> leadsTo) {
    int[] result = unassigned();
    for (int seed : seeds) {
      if (result[seed] == NONE) {
        result[seed] = seed;
        for (Deque<Integer> open = new ArrayDeque<>(List.of(seed)); !open.isEmpty(); ) {
          int from = open.pop();
          for (int to = 0; to < result.length; to++) {
            if (result[to] == NONE && leadsTo.test(from, to)) {
              result[to] = seed;
              open.push(to);
            }
          }
        }
      }
    }
    return result;
  }

  private List<Integer> falling(long[] values) {
    return rows().stream().sorted(Comparator.comparingLong(row -> -values[row])).toList();
  }

  private List<Integer> rows() {
    return IntStream.range(0, distances.length).boxed().toList();
  }

  private int[] unassigned() {
    int[] result = new int[distances.length];
    Arrays.fill(result, NONE);
    return result;
  }
}
