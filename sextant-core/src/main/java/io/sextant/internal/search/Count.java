package io.sextant.internal.search;

/** Counts the objects within a radius. */
final class Count implements Collector {
  private final RowIds ids;
  private final SearchGoal goal;
  private long total;

  Count(RowIds ids, SearchGoal goal) {
    this.ids = ids;
    this.goal = goal;
  }

  @Override
  public double cutoff() {
    return goal.radius();
  }

  @Override
  public void collect(int row, double distance) {
    total += ids.count(row, goal, SearchGoal.UNLIMITED);
  }

  long total() {
    return total;
  }
}
