package io.sextant.internal.cluster;

import io.sextant.internal.join.JoinIndex;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;

/**
 * Objects that no rule can tell apart but by id, called <em>twins</em>, form a node, and one search
 * serves them all. They share a row, a label and a weight. Twins need not be each other's
 * neighbours: their label may forbid it, or the distance from an object to itself.
 */
final class Nodes {
  private record Kind(int label, long weight) {}

  private final JoinIndex<?> members;
  private final int[] nodeOf;
  private final int[] firstIds;
  private final boolean[] twins;

  /** Each row's first node, and then the number of nodes. */
  private final int[] starts;

  Nodes(JoinIndex<?> members, IntToLongFunction weightOfId) {
    this.members = members;
    nodeOf = new int[members.objects()];
    starts = new int[members.rows() + 1];
    int[] firsts = new int[nodeOf.length];
    twins = new boolean[nodeOf.length];
    int count = 0;
    for (int row = 0; row < members.rows(); row++) {
      Map<Kind, Integer> known = members.copies(row) > 1 ? new HashMap<>() : null;
      for (int copy = 0; copy < members.copies(row); copy++) {
        int id = members.id(row, copy);
        Integer earlier =
            known == null
                ? null
                : known.putIfAbsent(
                    new Kind(members.restrictions().label(id), weightOfId.applyAsLong(id)), count);
        if (earlier == null) {
          firsts[count] = id;
          nodeOf[id] = count++;
        } else {
          twins[earlier] = true;
          nodeOf[id] = earlier;
        }
      }
      starts[row + 1] = count;
    }
    firstIds = Arrays.copyOf(firsts, count);
  }

  int count() {
    return firstIds.length;
  }

  int of(int id) {
    return nodeOf[id];
  }

  int firstId(int node) {
    return firstIds[node];
  }

  int row(int node) {
    return members.rowOf(firstIds[node]);
  }

  boolean hasTwins(int node) {
    return twins[node];
  }

  /** Returns a row's first node; the next row's is where they end. */
  int start(int row) {
    return starts[row];
  }

  /** Returns whether the labels let two nodes match. */
  boolean allow(int node, int other) {
    return members.restrictions().allows(firstIds[node], firstIds[other]);
  }
}
