package io.sextant.internal.metric.tree;

import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Vocabulary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives labels numbers, from 0 in order of first sight. */
final class NodeLabels {
  private final Map<String, Integer> numbers = new LinkedHashMap<>();

  int add(String label) {
    return numbers.computeIfAbsent(label, _ -> numbers.size());
  }

  Vocabulary pack(Workers workers) {
    return Vocabulary.of(List.copyOf(numbers.keySet()), workers);
  }

  /** Returns a reader for queries. All labels that no row has share a number of their own. */
  static BracketParser readerOf(Vocabulary labels) {
    return new BracketParser(label -> {
      int number = labels.find(label);
      return number == Vocabulary.ABSENT ? labels.size() : number;
    });
  }
}
