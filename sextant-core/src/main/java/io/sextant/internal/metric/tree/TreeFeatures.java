package io.sextant.internal.metric.tree;

import io.sextant.internal.metric.Features;
import io.sextant.internal.storage.Vocabulary;

/** The features of each tree's traversal. A bound on their distance also holds for the trees. */
record TreeFeatures(Features<String> letters, Vocabulary numbering) implements Features<String> {
  @Override
  public int count() {
    return letters.count();
  }

  @Override
  public int size(int row) {
    return letters.size(row);
  }

  @Override
  public double bound(int querySize, int rowSize, int shared) {
    return letters.bound(querySize, rowSize, shared);
  }

  @Override
  public Reader<String> newReader() {
    return new Reader<>() {
      private final Reader<String> reader = letters.newReader();
      private final BracketParser brackets = NodeLabels.readerOf(numbering);
      private final Tree tree = new Tree();

      @Override
      public int readRow(int row) {
        return reader.readRow(row);
      }

      @Override
      public int readQuery(String query) {
        return reader.readQuery(Traversals.postorder(brackets.read(query, tree)));
      }

      @Override
      public int[] features() {
        return reader.features();
      }
    };
  }
}
