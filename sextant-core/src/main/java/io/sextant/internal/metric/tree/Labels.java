package io.sextant.internal.metric.tree;

import java.util.HashMap;
import java.util.Map;

/** Numbers for labels, from 0 in order of first sight. Any thread may read it once it is full. */
final class Labels {
  /** About what the map takes for a short label. */
  private static final int BYTES_PER_LABEL = 100;

  private final Map<String, Integer> numbers = new HashMap<>();

  int add(String label) {
    return numbers.computeIfAbsent(label, _ -> numbers.size());
  }

  /** Returns a label's number, which for all labels never added is one that no other has. */
  int find(String label) {
    return numbers.getOrDefault(label, numbers.size());
  }

  long bytes() {
    return (long) numbers.size() * BYTES_PER_LABEL;
  }
}
