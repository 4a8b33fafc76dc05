package io.sextant.internal.filter.overlap;

import io.sextant.internal.metric.Features;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** The runs of rows that have the same number of features. */
public final class SizeGroups {
  private final int[] starts;
  private final int[] sizes;

  private SizeGroups(int[] starts, int[] sizes) {
    this.starts = starts;
    this.sizes = sizes;
  }

  /** Finds the runs among rows that are in {@link #order}. */
  static SizeGroups of(int rows, Features<?> features) {
    IntStream.Builder found = IntStream.builder();
    for (int start = 0; start < rows; ) {
      found.add(start);
      int size = features.size(start++);
      for (int end = rows; start < end; ) {
        int middle = (start + end) >>> 1;
        if (features.size(middle) == size) {
          start = middle + 1;
        } else {
          end = middle;
        }
      }
    }
    int[] starts = found.add(rows).build().toArray();
    int[] sizes = new int[starts.length - 1];
    Arrays.setAll(sizes, group -> features.size(starts[group]));
    return new SizeGroups(starts, sizes);
  }

  void save(Saver out) {
    out.writeInts(starts);
    out.writeInts(sizes);
  }

  static SizeGroups open(Loader in, int rows) {
    SizeGroups groups = new SizeGroups(in.readInts(), in.readInts());
    in.require(
        groups.starts.length == groups.count() + 1 && groups.rows() == rows,
        "its sizes are not those of its rows");
    return groups;
  }

  /** Returns the rows by size. Equal ones keep their order, which often has like rows together. */
  public static int[] order(int rows, Features<?> features, Workers workers) {
    int[] sizes = new int[rows];
    AtomicInteger largest = new AtomicInteger();
    workers.split(
        rows,
        (from, to) -> {
          int most = 0;
          for (int row = from; row < to; row++) {
            sizes[row] = features.size(row);
            most = Math.max(most, sizes[row]);
          }
          largest.accumulateAndGet(most, Math::max);
        });
    int[] next = new int[largest.get() + 2];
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
