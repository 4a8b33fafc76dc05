package io.sextant.internal.metric.tree;

import java.util.Arrays;

/** A reusable buffer for one tree, whose nodes are numbered from 0 with children before parents. */
final class Tree {
  int size;
  int[] labels = {};

  /** The nodes in each node's subtree, itself included. */
  int[] spans = {};

  /** Sets the size, and keeps the nodes that there are. */
  void resize(int nodes) {
    size = nodes;
    if (labels.length < nodes) {
      labels = Arrays.copyOf(labels, Math.max(nodes, 2 * labels.length));
      spans = Arrays.copyOf(spans, labels.length);
    }
  }

  /** Returns the first node of a node's subtree, which is its leftmost leaf. */
  int first(int node) {
    return node + 1 - spans[node];
  }

  /** Makes this the mirror image of {@code tree}. {@code places} is scratch for each node. */
  void mirror(Tree tree, int[] places) {
    resize(tree.size);
    places[size - 1] = size - 1;
    for (int node = size - 1; node >= 0; node--) {
      labels[places[node]] = tree.labels[node];
      spans[places[node]] = tree.spans[node];
      int filled = places[node] - tree.spans[node];
      for (int child = node - 1; child >= tree.first(node); child -= tree.spans[child]) {
        filled += tree.spans[child];
        places[child] = filled;
      }
    }
  }
}
