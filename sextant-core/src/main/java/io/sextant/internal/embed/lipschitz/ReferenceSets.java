package io.sextant.internal.embed.lipschitz;

import io.sextant.internal.pivot.Samples;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The sets of a Lipschitz embedding, over rows. An object in several sets is one reference. */
public final class ReferenceSets {
  /** The cap on a set's size unless the user sets one. */
  public static final int USUAL_CAP = 32;

  /** Each reference's row. */
  final int[] rows;

  /** For each set, the numbers of its references. */
  final int[][] members;

  private ReferenceSets(int[][] rowsOfSets) {
    rows = Arrays.stream(rowsOfSets).flatMapToInt(Arrays::stream).distinct().sorted().toArray();
    members =
        Arrays.stream(rowsOfSets)
            .map(set -> Arrays.stream(set).map(row -> Arrays.binarySearch(rows, row)).toArray())
            .toArray(int[][]::new);
  }

  /** Draws sets whose sizes rise evenly through the powers of two, from 2 up to {@code cap}. */
  public static ReferenceSets spread(int size, int count, int cap, RandomGenerator random) {
    // A set of nearly all objects would put nearly all of them at 0.
    return draw(size, count, log2(Math.min(cap, size / 2)), random);
  }

  /** Draws the family of Linial, London and Rabinovich: log n sets of each of log n sizes. */
  public static ReferenceSets full(int size, RandomGenerator random) {
    int levels = log2(size);
    return draw(size, Math.max(1, levels * levels), levels, random);
  }

  private static ReferenceSets draw(int size, int count, int levels, RandomGenerator random) {
    int[][] sets = new int[count][];
    for (int set = 0; set < count; set++) {
      sets[set] = Samples.draw(size, levels == 0 ? 1 : 2 << (set * levels / count), random);
    }
    return new ReferenceSets(sets);
  }

  /** Returns sets of the given sizes that take the rows from 0 on, in turn. */
  public static ReferenceSets consecutive(int[] sizes) {
    int[][] sets = new int[sizes.length][];
    int next = 0;
    for (int set = 0; set < sizes.length; set++) {
      sets[set] = IntStream.range(next, next + sizes[set]).toArray();
      next += sizes[set];
    }
    return new ReferenceSets(sets);
  }

  public static void checkCap(int cap) {
    if (cap < 1) {
      throw new IllegalArgumentException("the largest set must hold 1 object or more, not " + cap);
    }
  }

  private static int log2(int value) {
    return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(Math.max(1, value));
  }

  /** Returns only the given sets. */
  ReferenceSets keep(int[] sets) {
    return new ReferenceSets(
        Arrays.stream(sets)
            .mapToObj(set -> Arrays.stream(members[set]).map(member -> rows[member]).toArray())
            .toArray(int[][]::new));
  }

  /** Returns the references, given the objects in the rows. */
  public <T> List<T> references(List<T> items) {
    return Arrays.stream(rows).mapToObj(items::get).toList();
  }

  /** Returns sets as rows of a mapping's state. */
  static List<double[]> toState(int[][] members) {
    return Arrays.stream(members)
        .map(set -> Arrays.stream(set).asDoubleStream().toArray())
        .toList();
  }

  static int[][] fromState(double[][] state, int from, int to) {
    return Arrays.stream(state, from, to)
        .map(set -> Arrays.stream(set).mapToInt(member -> (int) member).toArray())
        .toArray(int[][]::new);
  }
}
