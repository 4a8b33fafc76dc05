package io.sextant.internal.cluster;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Disjoint sets of numbers from 0, for one thread. {@link Links} is the one for many. */
final class UnionFind {
  private final int[] parents;
  private final int[] sizes;

  UnionFind(int count) {
    parents = IntStream.range(0, count).toArray();
    sizes = new int[count];
    Arrays.fill(sizes, 1);
  }

  /** Returns the root of a member's set. */
  int find(int member) {
    int at = member;
    for (; parents[at] != at; at = parents[at]) {
      parents[at] = parents[parents[at]];
    }
    return at;
  }

  int size(int member) {
    return sizes[find(member)];
  }

  /** Joins two members' sets, and returns whether they were apart. */
  boolean link(int member, int other) {
    int one = find(member);
    int two = find(other);
    if (one != two) {
      int root = sizes[one] < sizes[two] ? two : one;
      sizes[root] = sizes[one] + sizes[two];
      parents[one + two - root] = root;
    }
    return one != two;
  }
}
