package io.sextant.internal.metric.tree;

/** A tree cut into paths, each from a leaf up through the nodes whose leftmost leaf that is. */
final class LeftPaths {
  final Tree tree = new Tree();

  int count;

  /** The leaves, from the right. */
  int[] firsts = {};

  /** The top of each leaf's path, by the leaf's number. */
  int[] tops = {};

  /** The sum of the spans of the tops. Two trees take about the product of theirs in steps. */
  long work;

  /** Cuts the tree as it now is. */
  void cut() {
    reserve(tree.size);
    for (int node = 0; node < tree.size; node++) {
      tops[tree.first(node)] = node;
    }
    count = 0;
    work = 0;
    for (int node = tree.size - 1; node >= 0; node--) {
      if (tree.spans[node] == 1) {
        firsts[count++] = node;
        work += tree.spans[tops[node]];
      }
    }
  }

  /** Cuts the mirror image of {@code original}, which is to cut that along its right paths. */
  void cutMirrorOf(Tree original) {
    reserve(original.size);
    tree.mirror(original, tops);
    cut();
  }

  private void reserve(int nodes) {
    if (tops.length < nodes) {
      tops = new int[nodes];
      firsts = new int[nodes];
    }
  }
}
