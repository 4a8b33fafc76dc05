package io.sextant.internal.filter.overlap;

import io.sextant.internal.metric.Features;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The runs of rows that have the same number of features. */
final class SizeGroups {
  private final int[] starts;
  private final int[] sizes;

  /** Finds the runs among rows that are in {@link #order}. */
  SizeGroups(int rows, Features<?> features) {
    IntStream.Builder found = IntStream.builder();
    int previous = -1;
    for (int row = 0; row < rows; row++) {
      int size = features.size(row);
      if (size != previous) {
        found.add(row);
        previous = size;
      }
    }
    starts = found.add(rows).build().toArray();
    sizes = new int[starts.length - 1];
    Arrays.setAll(sizes, group -> features.size(starts[group]));
  }

  /** Returns the rows by size. Equal ones keep their order, which often has like rows together. */
  static int[] order(int rows, Features<?> features) {
    int[] sizes = new int[rows];
    Arrays.setAll(sizes, features::size);
    int[] next = new int[Arrays.stream(sizes).max().orElse(0) + 2];
    for (int size : sizes) {
      next[size + 1]++;
    }
    for (int size = 1; size < next.length; size++) {
      next[size] += next[size - 1];
    }
    int[] order = new int[rows];
    for (int row = 0; row < rows; row++) {
      order[next[sizes[row]]++] = row;
    }
    return order;
  }

  int count() {
    return sizes.length;
  }

  int rows() {
    return starts[count()];
  }

  int size(int group) {
    return sizes[group];
  }

  int start(int group) {
    return starts[group];
  }

  int end(int group) {
    return starts[group + 1];
  }

  long meanSize() {
    long total = 0;
    for (int group = 0; group < count(); group++) {
      total += (long) size(group) * (end(group) - start(group));
    }
    return total / rows();
  }
}
