package io.sextant.internal.join;

/** A priority queue of ids, by an exact distance and then by id. */
public final class DistanceHeap {
  private final double[] distances;
  private final int[] ids;
  private int size;

  public DistanceHeap(int capacity) {
    distances = new double[capacity];
    ids = new int[capacity];
  }

  public boolean isEmpty() {
    return size == 0;
  }

  int leastId() {
    return ids[0];
  }

  double leastDistance() {
    return distances[0];
  }

  public void add(double distance, int id) {
    int hole = size++;
    for (; hole > 0 && !precedes((hole - 1) / 2, distance, id); hole = (hole - 1) / 2) {
      put(hole, distances[(hole - 1) / 2], ids[(hole - 1) / 2]);
    }
    put(hole, distance, id);
  }

  /** Removes the least id, and returns it. */
  public int poll() {
    int least = ids[0];
    size--;
    sink(distances[size], ids[size]);
    return least;
  }

  void raiseLeast(double distance) {
    sink(distance, ids[0]);
  }

  private void sink(double distance, int id) {
    int hole = 0;
    while (hole < size / 2) {
      int child = 2 * hole + 1;
      child += child + 1 < size && precedes(child + 1, distances[child], ids[child]) ? 1 : 0;
      if (!precedes(child, distance, id)) {
        break;
      }
      put(hole, distances[child], ids[child]);
      hole = child;
    }
    put(hole, distance, id);
  }

  private boolean precedes(int place, double distance, int id) {
    return distances[place] < distance || (distances[place] == distance && ids[place] < id);
  }

  private void put(int place, double distance, int id) {
    distances[place] = distance;
    ids[place] = id;
  }
}
