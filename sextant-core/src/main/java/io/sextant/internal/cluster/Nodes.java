package io.sextant.internal.cluster;

import io.sextant.internal.join.JoinIndex;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToLongFunction;

/**
 * Objects that no rule can tell apart but by id, called <em>duplicates</em>, form a node, and one
 * search serves them all. They share a row, a label and a weight. Duplicates need not be each
 * other's neighbours: their label may forbid it, or the distance from an object to itself.
 */
final class Nodes {
  private record Kind(int label, long weight) {}

  private final JoinIndex<?> index;
  private final int[] nodeOf;
  private final int[] firstIds;
  private final boolean[] duplicates;

  /** Each row's first node, and then the number of nodes. */
  private final int[] starts;

  private final boolean labelled;

  Nodes(JoinIndex<?> index, IntToLongFunction weightOfId) {
    this.index = index;
    labelled = index.restrictions().hasLabels();
    nodeOf = new int[index.objects()];
    starts = new int[index.rows() + 1];
    int[] firsts = new int[nodeOf.length];
    duplicates = new boolean[nodeOf.length];
    int count = 0;
    for (int row = 0; row < index.rows(); row++) {
      Map<Kind, Integer> known = null;
      int firstLabel = 0;
      long firstWeight = 0;
      for (int copy = 0; copy < index.copies(row); copy++) {
        int id = index.id(row, copy);
        int label = index.restrictions().label(id);
        long weight = weightOfId.applyAsLong(id);
        int node = count;
        // Most rows have one kind, and need no map.
        if (copy == 0) {
          firstLabel = label;
          firstWeight = weight;
        } else if (label == firstLabel && weight == firstWeight) {
          node = starts[row];
        } else {
          known = known == null ? new HashMap<>() : known;
          node =
              Objects.requireNonNullElse(known.putIfAbsent(new Kind(label, weight), count), count);
        }
        if (node == count) {
          firsts[count++] = id;
        } else {
          duplicates[node] = true;
        }
        nodeOf[id] = node;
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

  /**
   * Where this holds, as it mostly does, a node's number is its row's, which saves cache misses.
   */
  private boolean isOneToARow() {
    return firstIds.length == starts.length - 1;
  }

  int row(int node) {
    return isOneToARow() ? node : index.rowOf(firstIds[node]);
  }

  boolean hasDuplicates(int node) {
    return duplicates[node];
  }

  /** Returns a row's first node; the next row's is where they end. */
  int start(int row) {
    return isOneToARow() ? row : starts[row];
  }

  /** Returns whether the labels let two nodes match. */
  boolean allow(int node, int other) {
    return !labelled || index.restrictions().allows(firstIds[node], firstIds[other]);
  }
}
