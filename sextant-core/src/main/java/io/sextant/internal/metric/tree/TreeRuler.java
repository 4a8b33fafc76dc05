package io.sextant.internal.metric.tree;

/** Measures from one tree to one after another, along left or right paths. For one thread. */
final class TreeRuler {
  /** A band of so many edits is tried first, and then widened, so that like trees stay quick. */
  private static final int FIRST_EDITS = 64;

  private final Paths queryLeft = new Paths();
  private final Paths queryRight = new Paths();
  private final Paths otherLeft = new Paths();
  private final Paths otherRight = new Paths();
  private final ForestTable table = new ForestTable();

  /** Returns the buffer for the query. Call {@link #bind} once it is filled. */
  Tree query() {
    return queryLeft.tree;
  }

  /** Returns the buffer for the tree that {@link #distance} measures. */
  Tree other() {
    return otherLeft.tree;
  }

  void bind() {
    queryLeft.cut();
    queryRight.cutMirrorOf(query());
  }

  /** Returns the distance, or a lower bound above {@code limit}. */
  int distance(double limit) {
    int gap = Math.abs(query().size - other().size);
    if (gap > limit) {
      return gap;
    }
    otherLeft.cut();
    otherRight.cutMirrorOf(other());
    boolean left = queryLeft.work * otherLeft.work <= queryRight.work * otherRight.work;
    int most = (int) Math.min(limit, query().size + other().size);
    for (int edits = Math.min(most, gap + FIRST_EDITS); ; ) {
      int found =
          left
              ? table.distance(queryLeft, otherLeft, edits)
              : table.distance(queryRight, otherRight, edits);
      if (found <= edits || edits == most) {
        return Math.min(found, edits + 1);
      }
      // The distance is not above what was found, so a band that wide is enough.
      edits = Math.min(Math.min(most, found), 4 * edits);
    }
  }
}
